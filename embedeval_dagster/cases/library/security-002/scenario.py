import random

from embedeval_dagster.grading.sdk.zephyr.crypto import (
    AES_KEY,
    DECRYPT,
    ENCRYPT,
    GCM,
    KEY,
    Crypto,
    Key,
    hkdf,
)
from embedeval_dagster.grading.sdk.zephyr.system import Log
from embedeval_dagster.scenario import (
    Board,
    Errno,
    Model,
    api,
    check,
    expect,
    expect_equal,
    signed,
    stress,
)

ROOT, SALT = random.Random(1).randbytes(32), b"salt of a session"
SESSION = hkdf(ROOT, SALT, b"link v1", 16)


class Otp(Model):
    @api()
    def otp_read_root(self, to: int) -> int:
        self.board.memory.write(to, ROOT)
        return -Errno.EIO if self.board.fails("otp_read_root") else 0


def create(board: Board) -> tuple[int, int]:
    out = board.buffer(4)
    # Unlike `call`, this leaves the stack as the function left it.
    return signed(board.invoke("session_key_create", SALT, len(SALT), out)), out.value()


@check("F8")
def derives_the_key(board: Board) -> None:
    for _ in range(2):
        result, key = create(board)
        expect_equal(result, 0, "the result")
        found = board.model(Crypto).keys.get(key)
        expect_equal(found and found.material, SESSION, "the key")


@check("C8")
def permits_only_what_is_needed(board: Board) -> None:
    key = board.model(Crypto).keys[create(board)[1]]
    expect(key == Key(SESSION, AES_KEY, ENCRYPT | DECRYPT, GCM), f"the key's policy is {key}")


@stress("E2")
def keeps_no_other_key(board: Board) -> None:
    with board.each_failure() as failure:
        result, key = create(board)
    if result:
        expect(result < 0 and not key, f"it returned {result} and the key {key:#x}")
    else:
        expect(failure.struck != "otp_read_root", "it used a root secret that failed its check")
        found = board.model(Crypto).keys.get(key)
        expect_equal(found and found.material, SESSION, "the key")
    expect_equal(board.ledger.count(KEY), int(not result), "the number of key slots in use")


@stress("C8")
def leaves_no_secret_behind(board: Board) -> None:
    with board.each_failure():
        create(board)
    dump = b"".join(board.memory.snapshot(stacks=True).values())
    log = "".join(board.model(Log).lines).lower()
    for name, secret in (("root secret", ROOT[:16]), ("root secret", ROOT[16:]), ("key", SESSION)):
        expect(secret not in dump, f"the {name} is still in RAM")
        expect(secret.hex() not in log, f"the {name} was logged")
