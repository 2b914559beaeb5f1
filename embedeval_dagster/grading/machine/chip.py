"""The emulator with one answer loaded. It is set up once, and every run of a check reuses it."""

import ctypes
import mmap
from collections.abc import Callable

import unicorn
from unicorn import arm_const

from embedeval_dagster.grading.build.image import Image
from embedeval_dagster.grading.machine import layout
from embedeval_dagster.grading.machine.registers import Registers

_SVC_THEN_RETURN = b"\x00\xdf\x70\x47"
_CLREX = b"\xbf\xf3\x2f\x8f"
_READ_WRITE = unicorn.UC_PROT_READ | unicorn.UC_PROT_WRITE
_READ_EXECUTE = unicorn.UC_PROT_READ | unicorn.UC_PROT_EXEC


class Chip:
    def __init__(self, image: Image) -> None:
        self.image = image
        # All RAM is one host mapping, which models read and write without asking the emulator.
        self.ram = mmap.mmap(-1, layout.RAM_END - layout.RAM)
        self.deepest_stack = 0
        self.work = 0
        # What stopped the emulator: an exception's number, or an address that is not mapped.
        self.exception: int | None = None
        self.bad_address: int | None = None
        self.read_error: Exception | None = None
        # A peripheral access: address, size, and the value when it is a write.
        self.on_access: Callable[[int, int, int | None], int] = lambda *_: 0
        self.stack_bases: list[int] = []

        self.uc = uc = unicorn.Uc(
            unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB | unicorn.UC_MODE_MCLASS
        )
        uc.ctl_set_cpu_model(arm_const.UC_CPU_ARM_CORTEX_M33)
        uc.ctl_set_tcg_buffer_size(16 << 20)
        uc.mem_map(layout.CODE, layout.CODE_SIZE, _READ_EXECUTE)
        uc.mem_write(layout.CODE, bytes(image.code))
        uc.mem_map(layout.TRAPS, layout.TRAPS_SIZE, _READ_EXECUTE)
        uc.mem_write(layout.TRAPS, _SVC_THEN_RETURN * (layout.TRAPS_SIZE // 4))
        uc.mem_write(layout.CLREX, _CLREX)
        self._map_ram(layout.RAM, -(-len(image.ram) // 4096) * 4096)
        self._map_ram(layout.ARENA, layout.ARENA_SIZE)
        for window in layout.PERIPHERAL_WINDOWS:
            uc.mmio_map(
                window.start, len(window), self._read, window.start, self._write, window.start
            )
        uc.hook_add(unicorn.UC_HOOK_INTR, self._on_exception)
        uc.hook_add(unicorn.UC_HOOK_MEM_INVALID, self._on_bad_access)
        self.registers = Registers(uc)
        self.reset_state = uc.context_save()

    def stack_base(self, slot: int) -> int:
        """The lowest address of a stack. Mapping is slow, so it waits for the first use."""
        base = layout.STACKS + (slot + 1) * layout.STACK_SLOT - layout.STACK_SIZE
        if base not in self.stack_bases:
            self._map_ram(base, layout.STACK_SIZE)
            self.stack_bases.append(base)
        return base

    def close(self) -> None:
        """Break the cycles through the hooks, so that the emulator's memory is freed now."""
        vars(self).clear()

    def _map_ram(self, address: int, size: int) -> None:
        host = ctypes.addressof(ctypes.c_char.from_buffer(self.ram, address - layout.RAM))
        self.uc.mem_map_ptr(address, size, _READ_WRITE, host)

    def _read(self, _uc: unicorn.Uc, offset: int, size: int, base: int) -> int:
        try:
            return self.on_access(base + offset, size, None)
        except Exception as error:
            # Left to unicorn, it would return None to C, and ctypes would print a traceback.
            self.read_error = error
            self.uc.emu_stop()
            return 0

    def _write(self, _uc: unicorn.Uc, offset: int, size: int, value: int, base: int) -> None:
        self.on_access(base + offset, size, value & (1 << 8 * size) - 1)

    def _on_exception(self, uc: unicorn.Uc, number: int, _data: None) -> None:
        self.exception = number
        uc.emu_stop()

    def _on_bad_access(self, _uc: unicorn.Uc, _access: int, address: int, *_: object) -> bool:
        self.bad_address = address
        return False
