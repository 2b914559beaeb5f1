"""The board's memory map."""

from enum import IntEnum

CODE, CODE_SIZE = 0x0010_0000, 512 << 10
# One `svc; bx lr` per SDK function. The first is where a called function returns to.
TRAPS, TRAPS_SIZE = 0x0020_0000, 256 << 10
# The last slot holds the instruction that makes a pending STREX fail.
CLREX = TRAPS + TRAPS_SIZE - 8
RAM, RAM_SIZE = 0x2000_0000, 512 << 10
# The heap and the scenario's buffers. Nothing in it is reused, so stale pointers show.
ARENA, ARENA_SIZE = 0x2010_0000, 15 << 20
# Each stack stands at the top of its own slot, with nothing mapped below it.
STACKS, STACK_SLOT, STACK_SIZE, STACK_COUNT = 0x2100_0000, 1 << 20, 32 << 10, 64
RAM_END = STACKS + STACK_COUNT * STACK_SLOT
PERIPHERAL_WINDOWS = (range(0x0800_0000, 0x2000_0000), range(0x3F00_0000, 0xF000_0000))
CORE_PERIPHERALS = range(0xE000_0000, 0xE010_0000)

CACHE_LINE = 32
GUARD = 32


class InlineTrap(IntEnum):
    """The `svc` numbers that stand in for, or beside, an answer's inline assembly."""

    MASK_WRITTEN = 1
    MASK_READ = 2
    SLEEP = 3


def trap_address(index: int) -> int:
    return TRAPS + 4 * (index + 1)
