"""strtol and its kin, and rand."""

import random
import re
import string

from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.libc.errors import Errno, LastError

_DIGITS = string.digits + string.ascii_lowercase


class Numbers(Model):
    def setup(self) -> None:
        self.srand(1)

    @api()
    def srand(self, seed: int) -> None:
        self._random = random.Random(seed)

    @api()
    def rand(self) -> int:
        return self._random.getrandbits(31)

    @api()
    def strtol(self, text: int, end: int, base: int) -> int:
        return self._clamped(self._parse(text, end, base), -(1 << 31), (1 << 31) - 1)

    @api()
    def strtoll(self, text: int, end: int, base: int) -> int:
        return self._clamped(self._parse(text, end, base), -(1 << 63), (1 << 63) - 1)

    @api()
    def strtoul(self, text: int, end: int, base: int) -> int:
        return self._unsigned(self._parse(text, end, base), (1 << 32) - 1)

    @api()
    def strtoull(self, text: int, end: int, base: int) -> int:
        return self._unsigned(self._parse(text, end, base), (1 << 64) - 1)

    def _parse(self, address: int, end: int, base: int) -> int:
        # Only as far as a number can reach: the text need not be terminated right behind it.
        memory = self.board.memory
        block = memory.block_at(address)
        text = memory.string(address, min(256, block.span.stop - address) if block else 256).lower()
        if base == 0:
            base = (
                16 if re.match(r"\s*[-+]?0x", text) else 8 if re.match(r"\s*[-+]?0", text) else 10
            )
        prefix = "(?:0x)?" if base == 16 else ""
        found = 2 <= base <= 36 and re.match(rf"\s*[-+]?{prefix}[{_DIGITS[:base]}]+", text, re.A)
        if end:
            memory.set_word(end, address + (found.end() if found else 0))
        return int(found.group(), base) if found else 0

    def _clamped(self, value: int, least: int, most: int) -> int:
        if not least <= value <= most:
            self.board.model(LastError).fail(Errno.ERANGE)
        return max(least, min(value, most))

    def _unsigned(self, value: int, most: int) -> int:
        return value if abs(value) <= most else self._clamped(abs(value), 0, most)
