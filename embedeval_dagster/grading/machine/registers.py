"""The CPU's core registers.

unicorn's Python wrapper takes ten times as long as its C library over a register, and every SDK
call reads several, so this goes to the library itself.
"""

import ctypes

from unicorn import Uc, arm_const
from unicorn.unicorn_py3.unicorn import uclib

R0, R1, R2, R3, SP, LR, PC = range(7)
_IDS = [
    getattr(arm_const, f"UC_ARM_REG_{name}") for name in ("R0", "R1", "R2", "R3", "SP", "LR", "PC")
]


class Registers:
    def __init__(self, uc: Uc) -> None:
        self._engine = uc._uch
        self._ids = (ctypes.c_int * len(_IDS))(*_IDS)
        self._values = (ctypes.c_uint32 * len(_IDS))()
        first = ctypes.addressof(self._values)
        self._places = (ctypes.c_void_p * len(_IDS))(*range(first, first + 4 * len(_IDS), 4))

    def read(self) -> list[int]:
        """All of them, in the order of the constants above."""
        uclib.uc_reg_read_batch(self._engine, self._ids, self._places, len(_IDS))
        return self._values[:]

    def write(self, *values: int) -> None:
        """As many as are given, from R0 on."""
        self._values[: len(values)] = list(values)
        uclib.uc_reg_write_batch(self._engine, self._ids, self._places, len(values))
