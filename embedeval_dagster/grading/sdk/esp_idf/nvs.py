"""NVS. Each set or erase of one key is atomic and takes effect at once, without a commit."""

from collections.abc import Callable

from embedeval_dagster.grading.machine.arguments import Arguments
from embedeval_dagster.grading.machine.board import Reset
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.esp_idf.errors import Err

STRING, BLOB = 0x21, 0x42
# The low four bits of an integer's nvs_type_t are its size.
INTEGERS = {
    f"{sign}{8 * size}": flag | size
    for sign, flag in (("u", 0), ("i", 0x10))
    for size in (1, 2, 4, 8)
}
_LONGEST_NAME = 15
_HANDLE = "NVS handle"

Entry = tuple[int, bytes]


class NvsFlash(Model):
    persistent = True

    def setup(self) -> None:
        self.namespaces: dict[str, dict[str, Entry]] = {}


class Nvs(Model):
    def setup(self) -> None:
        self._namespaces = self.board.model(NvsFlash).namespaces
        self._open: dict[int, tuple[dict[str, Entry], bool]] = {}
        self._last_handle = 0

    @api(isr=False)
    def nvs_flash_init(self) -> int:
        return Err.OK

    @api(isr=False, fails=Err.NO_MEM)
    def nvs_open(self, name: str, writable: bool, out: int) -> int:
        if len(name) > _LONGEST_NAME:
            return Err.NVS_KEY_TOO_LONG
        if not writable and name not in self._namespaces:
            return Err.NVS_NOT_FOUND
        self._last_handle += 1
        self._open[self._last_handle] = self._namespaces.setdefault(name, {}), writable
        self.board.ledger.acquire(_HANDLE, self._last_handle)
        self.board.memory.set_word(out, self._last_handle)
        return Err.OK

    @api(isr=False)
    def nvs_close(self, handle: int) -> None:
        if self._open.pop(handle, None):
            self.board.ledger.release(_HANDLE, handle)

    @api(isr=False)
    def nvs_commit(self, handle: int) -> int:
        return Err.OK if handle in self._open else Err.NVS_INVALID_HANDLE

    @api(isr=False)
    def nvs_find_key(self, handle: int, key: str, out: int) -> int:
        if handle not in self._open:
            return Err.NVS_INVALID_HANDLE
        if (entry := self._open[handle][0].get(key)) and out:
            self.board.memory.set_word(out, entry[0])
        return Err.OK if entry else Err.NVS_NOT_FOUND

    @api(isr=False, fails=Err.FLASH_OP_FAIL)
    def nvs_erase_key(self, handle: int, key: str) -> int:
        return self.change(handle, key, None)

    @api(isr=False, fails=Err.FLASH_OP_FAIL)
    def nvs_erase_all(self, handle: int) -> int:
        if handle not in self._open:
            return Err.NVS_INVALID_HANDLE
        keys = list(self._open[handle][0])
        return max((self.change(handle, key, None) for key in keys), default=Err.OK)

    @api(isr=False, fails=Err.NVS_NOT_ENOUGH_SPACE)
    def nvs_set_str(self, handle: int, key: str, value: str) -> int:
        return self.change(handle, key, (STRING, value.encode("latin-1") + b"\0"))

    @api(isr=False, fails=Err.NVS_NOT_ENOUGH_SPACE)
    def nvs_set_blob(self, handle: int, key: str, value: int, size: int) -> int:
        return self.change(handle, key, (BLOB, self.board.memory.read(value, size)))

    @api(isr=False, fails=Err.FLASH_OP_FAIL)
    def nvs_get_str(self, handle: int, key: str, out: int, length: int) -> int:
        return self.get(handle, key, STRING, out, length)

    @api(isr=False, fails=Err.FLASH_OP_FAIL)
    def nvs_get_blob(self, handle: int, key: str, out: int, length: int) -> int:
        return self.get(handle, key, BLOB, out, length)

    def get(self, handle: int, key: str, kind: int, out: int, length: int = 0) -> int:
        if handle not in self._open:
            return Err.NVS_INVALID_HANDLE
        memory, (stored_kind, data) = self.board.memory, self._open[handle][0].get(key, (0, b""))
        if stored_kind != kind:
            return Err.NVS_NOT_FOUND
        if kind in (STRING, BLOB):
            room = memory.word(length)
            memory.set_word(length, len(data))
            if not out:
                return Err.OK
            if room < len(data):
                return Err.NVS_INVALID_LENGTH
        memory.write(out, data)
        return Err.OK

    def change(self, handle: int, key: str, entry: Entry | None) -> int:
        if handle not in self._open:
            return Err.NVS_INVALID_HANDLE
        entries, writable = self._open[handle]
        if not writable:
            return Err.NVS_READ_ONLY
        if entry is None and key not in entries:
            return Err.NVS_NOT_FOUND
        if len(key) > _LONGEST_NAME:
            return Err.NVS_KEY_TOO_LONG
        if self.board.power_fails(f"before key {key!r} was {'written' if entry else 'erased'}"):
            raise Reset
        entries.pop(key, None)
        if entry:
            entries[key] = entry
        return Err.OK


def _integer_calls(suffix: str, kind: int) -> dict[str, Callable[..., int]]:
    size = kind & 0xF

    @api(f"nvs_get_{suffix}", isr=False, fails=Err.FLASH_OP_FAIL)
    def get(self: Nvs, handle: int, key: str, out: int) -> int:
        return self.get(handle, key, kind, out)

    @api(f"nvs_set_{suffix}", isr=False, fails=Err.NVS_NOT_ENOUGH_SPACE)
    def put(self: Nvs, handle: int, key: str, rest: Arguments) -> int:
        value = rest.wide() if size == 8 else rest.word()
        return self.change(handle, key, (kind, value.to_bytes(8, "little")[:size]))

    return {f"nvs_get_{suffix}": get, f"nvs_set_{suffix}": put}


for _suffix, _kind in INTEGERS.items():
    for _name, _call in _integer_calls(_suffix, _kind).items():
        setattr(Nvs, _name, _call)
