"""PSA Crypto: volatile keys and their policies, SHA-256, HMAC, HKDF and sealing."""

import hashlib
import hmac
import itertools
from dataclasses import dataclass, field

from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.zephyr.system import Randomness
from embedeval_dagster.grading.verdict import Ungraded

SHA_256, HMAC, HKDF, GCM = 0x02000009, 0x03800009, 0x08000109, 0x05500200
HMAC_KEY, DERIVE_KEY, AES_KEY = 0x1100, 0x1200, 0x2400
EXPORT, ENCRYPT, DECRYPT, SIGN, VERIFY, DERIVE = 0x1, 0x100, 0x200, 0x400, 0x800, 0x4000
KEY = "PSA key"
_NOT_PERMITTED, _NOT_SUPPORTED, _INVALID_ARGUMENT, _INVALID_HANDLE = -133, -134, -135, -136
_BAD_STATE, _TOO_SMALL, _NO_MEMORY, _HARDWARE, _INVALID_SIGNATURE = -137, -138, -141, -147, -149
_SECRET, _SALT, _INFO = 0x101, 0x202, 0x203
_LENGTH_BITS, _HASH_USAGES = 0x3F0000, 0x3000
_KEY_SLOTS, _SECRET_ROOM = 16, 64


def hkdf(secret: bytes, salt: bytes, info: bytes, size: int) -> bytes:
    key, block, output = hmac.digest(salt, secret, "sha256"), b"", b""
    for index in range(1, -(-size // 32) + 1):
        block = hmac.digest(key, block + info + bytes([index % 256]), "sha256")
        output += block
    return output[:size]


def seal(key: bytes, nonce: bytes, header: bytes, text: bytes) -> bytes:
    """Stands in for AES-GCM. It has the same sizes and depends on the same inputs."""
    stream = hashlib.shake_128(key + nonce).digest(len(text))
    hidden = bytes(a ^ b for a, b in zip(text, stream, strict=True))
    return hidden + hmac.digest(key, repr((nonce, header, hidden)).encode(), "sha256")[:16]


@dataclass(frozen=True)
class Key:
    material: bytes
    kind: int
    usage: int
    algorithm: int


@dataclass
class _Operation:
    algorithm: int
    key: bytes = b""
    data: bytes = b""
    inputs: dict[int, bytes] = field(default_factory=dict)
    keyed: bool = False
    taken: int = 0

    def result(self) -> bytes:
        if self.algorithm == SHA_256:
            return hashlib.sha256(self.data).digest()
        return hmac.digest(self.key, self.data, "sha256")[: self.algorithm >> 16 & 0x3F or 32]


class Crypto(Model):
    """The library is initialised at boot."""

    def setup(self) -> None:
        self.keys: dict[int, Key] = {}
        self._ids = itertools.count(0x7FFFFFE0 - 0x10000)
        self._operations: dict[int, _Operation] = {}
        self._memory = self.board.memory

    def add(self, key: Key) -> int:
        number = next(self._ids)
        self.keys[number] = key
        self.board.ledger.acquire(KEY, number)
        return number

    @api()
    def psa_crypto_init(self) -> int:
        return 0

    @api(fails=_HARDWARE)
    def psa_generate_random(self, to: int, size: int) -> int:
        return self.board.model(Randomness).sys_csrand_get(to, size)

    @api()
    def mbedtls_platform_zeroize(self, address: int, size: int) -> None:
        self._memory.write(address, bytes(len(self._memory.read(address, size))))

    @api()
    def mbedtls_ct_memcmp(self, first: int, second: int, size: int) -> bool:
        return self._memory.read(first, size) != self._memory.read(second, size)

    @api()
    def psa_import_key(self, attributes: int, data: int, size: int, out: int) -> int:
        return self._create(attributes, self._memory.read(data, size), out, "psa_import_key")

    @api()
    def psa_export_key(self, key: int, to: int, room: int, length: int) -> int:
        return self._refusal(key, EXPORT) or self._give(self.keys[key].material, to, room, length)

    @api()
    def psa_destroy_key(self, key: int) -> int:
        if self.keys.pop(key, None) is None:
            return _INVALID_HANDLE if key else 0
        self.board.ledger.release(KEY, key)
        return 0

    @api(fails=_HARDWARE)
    def psa_hash_compute(
        self, algorithm: int, data: int, size: int, to: int, room: int, length: int
    ) -> int:
        if algorithm != SHA_256:
            return _NOT_SUPPORTED
        return self._give(hashlib.sha256(self._memory.read(data, size)).digest(), to, room, length)

    @api(fails=_HARDWARE)
    def psa_hash_compare(self, algorithm: int, data: int, size: int, hash: int, length: int) -> int:
        if algorithm != SHA_256:
            return _NOT_SUPPORTED
        return self._compare(hashlib.sha256(self._memory.read(data, size)).digest(), hash, length)

    @api(fails=_HARDWARE)
    def psa_hash_setup(self, address: int, algorithm: int) -> int:
        return self._begin(address, _Operation(SHA_256)) if algorithm == SHA_256 else _NOT_SUPPORTED

    @api(fails=_HARDWARE)
    def psa_mac_compute(
        self, key: int, algorithm: int, data: int, size: int, to: int, room: int, length: int
    ) -> int:
        return self._mac_refusal(key, SIGN, algorithm) or self._give(
            self._mac(key, algorithm, data, size).result(), to, room, length
        )

    @api(fails=_HARDWARE)
    def psa_mac_verify(
        self, key: int, algorithm: int, data: int, size: int, mac: int, length: int
    ) -> int:
        return self._mac_refusal(key, VERIFY, algorithm) or self._compare(
            self._mac(key, algorithm, data, size).result(), mac, length
        )

    @api(fails=_HARDWARE)
    def psa_mac_sign_setup(self, address: int, key: int, algorithm: int) -> int:
        refusal = self._mac_refusal(key, SIGN, algorithm)
        return refusal or self._begin(address, self._mac(key, algorithm))

    @api(fails=_HARDWARE)
    def psa_mac_verify_setup(self, address: int, key: int, algorithm: int) -> int:
        refusal = self._mac_refusal(key, VERIFY, algorithm)
        return refusal or self._begin(address, self._mac(key, algorithm))

    @api("psa_hash_update", "psa_mac_update", fails=_HARDWARE)
    def update(self, address: int, data: int, size: int) -> int:
        if (operation := self._active(address)) is None:
            return _BAD_STATE
        operation.data += self._memory.read(data, size)
        return 0

    @api("psa_hash_finish", "psa_mac_sign_finish", fails=_HARDWARE)
    def finish(self, address: int, to: int, room: int, length: int) -> int:
        operation = self._active(address)
        self.abort(address)
        return self._give(operation.result(), to, room, length) if operation else _BAD_STATE

    @api("psa_hash_verify", "psa_mac_verify_finish", fails=_HARDWARE)
    def verify(self, address: int, expected: int, length: int) -> int:
        operation = self._active(address)
        self.abort(address)
        return self._compare(operation.result(), expected, length) if operation else _BAD_STATE

    @api("psa_hash_abort", "psa_mac_abort", "psa_key_derivation_abort")
    def abort(self, address: int) -> int:
        self._memory.write(address, bytes(4 + _SECRET_ROOM))
        return 0

    @api(fails=_HARDWARE)
    def psa_aead_encrypt(
        self,
        key: int,
        algorithm: int,
        nonce: int,
        nonce_size: int,
        header: int,
        header_size: int,
        text: int,
        text_size: int,
        to: int,
        room: int,
        length: int,
    ) -> int:
        if refusal := self._refusal(key, ENCRYPT, algorithm):
            return refusal
        spans = (nonce, nonce_size), (header, header_size), (text, text_size)
        sealed = seal(self.keys[key].material, *(self._memory.read(*span) for span in spans))
        return self._give(sealed, to, room, length)

    @api(fails=_HARDWARE)
    def psa_key_derivation_setup(self, address: int, algorithm: int) -> int:
        return self._begin(address, _Operation(HKDF)) if algorithm == HKDF else _NOT_SUPPORTED

    @api()
    def psa_key_derivation_set_capacity(self, address: int) -> int:
        return 0 if self._active(address) else _BAD_STATE

    @api(fails=_HARDWARE)
    def psa_key_derivation_input_bytes(self, address: int, step: int, data: int, size: int) -> int:
        return self._input(address, step, self._memory.read(data, size), keyed=False)

    @api(fails=_HARDWARE)
    def psa_key_derivation_input_key(self, address: int, step: int, key: int) -> int:
        if refusal := self._refusal(key, DERIVE, HKDF):
            return refusal
        if step == _SECRET and self.keys[key].kind != DERIVE_KEY:
            return _INVALID_ARGUMENT
        return self._input(address, step, self.keys[key].material, keyed=step == _SECRET)

    @api(fails=_HARDWARE)
    def psa_key_derivation_output_bytes(self, address: int, to: int, size: int) -> int:
        output = self._derive(address, len(self._memory.read(to, size)))
        self._memory.write(to, output or b"")
        return _BAD_STATE if output is None else 0

    @api()
    def psa_key_derivation_output_key(self, attributes: int, address: int, out: int) -> int:
        self._memory.set_word(out, 0)
        if (operation := self._active(address)) and not operation.keyed:
            return _NOT_PERMITTED
        output = self._derive(address, min(self._memory.word(attributes + 4) // 8, 1024))
        if output is None:
            return _BAD_STATE
        return self._create(attributes, output, out, "psa_key_derivation_output_key")

    def _create(self, attributes: int, material: bytes, out: int, name: str) -> int:
        kind, bits, usage, algorithm, lifetime = self._memory.unpack("5I", attributes)
        self._memory.set_word(out, 0)
        if lifetime == 1:
            raise Ungraded("persistent PSA keys are not modelled")
        odd_size = kind == AES_KEY and len(material) not in (16, 24, 32)
        if lifetime or odd_size or not (kind and material) or bits not in (0, 8 * len(material)):
            return _INVALID_ARGUMENT
        if len(self.keys) == _KEY_SLOTS or self.board.fails(name):
            return _NO_MEMORY
        # Leave to sign or verify a hash implies the same for a message.
        usage |= (usage & _HASH_USAGES) >> 2
        self._memory.set_word(out, self.add(Key(material, kind, usage, algorithm)))
        return 0

    def _refusal(self, number: int, usage: int, algorithm: int | None = None) -> int:
        if (key := self.keys.get(number)) is None:
            return _INVALID_HANDLE
        return 0 if key.usage & usage and algorithm in (None, key.algorithm) else _NOT_PERMITTED

    def _mac_refusal(self, key: int, usage: int, algorithm: int) -> int:
        if refusal := self._refusal(key, usage, algorithm):
            return refusal
        fits = algorithm & ~_LENGTH_BITS == HMAC and self.keys[key].kind == HMAC_KEY
        return 0 if fits else _INVALID_ARGUMENT

    def _mac(self, key: int, algorithm: int, data: int = 0, size: int = 0) -> _Operation:
        return _Operation(algorithm, self.keys[key].material, self._memory.read(data, size))

    def _begin(self, address: int, operation: _Operation) -> int:
        if self._memory.word(address):
            self.abort(address)
            return _BAD_STATE
        self._operations[address] = operation
        self._memory.pack(f"I{_SECRET_ROOM}s", address, 1, operation.key)
        return 0

    def _active(self, address: int) -> _Operation | None:
        return self._operations.get(address) if self._memory.word(address) == 1 else None

    def _input(self, address: int, step: int, data: bytes, keyed: bool) -> int:
        operation = self._active(address)
        if step not in (_SECRET, _SALT, _INFO):
            return _INVALID_ARGUMENT
        if not operation or step in operation.inputs:
            return _BAD_STATE
        if step == _SALT and _SECRET in operation.inputs:
            return _BAD_STATE
        operation.inputs[step] = data
        operation.keyed |= keyed
        if step == _SECRET:
            self._memory.write(address + 4, data[:_SECRET_ROOM])
        return 0

    def _derive(self, address: int, size: int) -> bytes | None:
        operation = self._active(address)
        if not operation or not {_SECRET, _INFO} <= operation.inputs.keys():
            return None
        inputs, start = operation.inputs, operation.taken
        operation.taken += size
        return hkdf(inputs[_SECRET], inputs.get(_SALT, b""), inputs[_INFO], start + size)[start:]

    def _give(self, data: bytes, to: int, room: int, length: int) -> int:
        if room < len(data):
            return _TOO_SMALL
        self._memory.write(to, data)
        self._memory.set_word(length, len(data))
        return 0

    def _compare(self, actual: bytes, expected: int, size: int) -> int:
        same = size == len(actual) and self._memory.read(expected, size) == actual
        return 0 if same else _INVALID_SIGNATURE
