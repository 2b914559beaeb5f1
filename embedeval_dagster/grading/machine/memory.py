"""RAM as models and scenarios see it, with guards around every object."""

import ctypes
import struct
from bisect import bisect_right
from dataclasses import dataclass
from typing import Any, TypeVar

from embedeval_dagster.grading.machine import layout
from embedeval_dagster.grading.machine.chip import Chip
from embedeval_dagster.grading.verdict import Failure, Ungraded

Structure = TypeVar("Structure", bound=ctypes.Structure)

_GUARD = b"\xa5" * layout.GUARD
UNINITIALISED, _FREED = b"\xcd", b"\xdd"
_FREED_BLOCKS_WATCHED = 32


@dataclass
class Block:
    """A variable, a heap block or a scenario's buffer."""

    span: range
    name: str
    freed: bool = False


class Memory:
    def __init__(self, chip: Chip) -> None:
        self._chip = chip
        self.ram = chip.ram
        self._blocks = [Block(span, name) for span, name in chip.image.variables]
        self._starts = [block.span.start for block in self._blocks]
        self._guards: dict[int, str] = {}
        self._freed: list[Block] = []
        self._arena_end = layout.ARENA
        self.last_written = b""
        self.ram[: len(chip.image.ram)] = chip.image.ram
        ends = [*self._starts[1:], layout.RAM + len(chip.image.ram)]
        for block, following in zip(self._blocks, ends, strict=False):
            if following - block.span.stop >= layout.GUARD:
                self._guard(block.span.stop, f"past the end of {block.name}")

    def reload(self) -> None:
        """Give every variable outside .noinit its first value again, as start-up code does."""
        image = self._chip.image
        for span, _ in image.variables:
            if span.start not in image.section(".noinit"):
                start, stop = span.start - layout.RAM, span.stop - layout.RAM
                self.ram[start:stop] = image.ram[start:stop]

    def allocate(self, size: int, name: str, align: int = 8) -> int:
        """An uninitialised block that is aligned as asked, and no better."""
        stride = max(2 * align, layout.CACHE_LINE)
        start = -(-(self._arena_end + layout.GUARD) // stride) * stride + align
        self._arena_end = start + size + layout.GUARD
        if self._arena_end > layout.ARENA + layout.ARENA_SIZE:
            raise Ungraded("the run allocated more memory than the machine can track")
        self._blocks.append(Block(range(start, start + size), name))
        self._starts.append(start)
        self._guard(start - layout.GUARD, f"before the start of {name}")
        self._guard(start + size, f"past the end of {name}")
        self._fill(start, UNINITIALISED * size)
        return start

    def free(self, address: int) -> None:
        block = self.block_at(address)
        if block is None or block.span.start != address or address < layout.ARENA:
            raise Failure("bad_free", "C5", f"{address:#x} was freed but never allocated")
        if block.freed:
            raise Failure("bad_free", "C5", f"{block.name} was freed twice")
        self.check_guards()
        block.freed = True
        del (
            self._guards[address - layout.GUARD - layout.RAM],
            self._guards[block.span.stop - layout.RAM],
        )
        self._fill(address, _FREED * len(block.span))
        self._freed = [*self._freed[-_FREED_BLOCKS_WATCHED:], block]

    def block_at(self, address: int) -> Block | None:
        index = bisect_right(self._starts, address) - 1
        if index >= 0 and address <= self._blocks[index].span.stop:
            return self._blocks[index]
        return None

    def read(self, address: int, size: int) -> bytes:
        code = self._chip.image.code
        if layout.CODE <= address <= address + size <= layout.CODE + len(code):
            return bytes(code[address - layout.CODE : address - layout.CODE + size])
        offset = self._offset(address, size) if size else 0
        return self.ram[offset : offset + size]

    def write(self, address: int, data: bytes | bytearray) -> None:
        if data:
            self.last_written = bytes(data)
            offset = self._offset(address, len(data))
            self.ram[offset : offset + len(data)] = data

    def unpack(self, codes: str, address: int) -> tuple[Any, ...]:
        """Read little-endian fields, given as `struct` codes. Padding must be spelled out."""
        return struct.unpack(f"<{codes}", self.read(address, struct.calcsize(f"<{codes}")))

    def pack(self, codes: str, address: int, *values: int | float | bytes) -> None:
        self.write(address, struct.pack(f"<{codes}", *values))

    def word(self, address: int) -> int:
        return int.from_bytes(self.read(address, 4), "little")

    def set_word(self, address: int, value: int) -> None:
        self.pack("I", address, value & 0xFFFF_FFFF)

    def structure(self, kind: type[Structure], address: int) -> Structure:
        """A copy of a C structure. Declare its pointers as c_uint32."""
        return kind.from_buffer_copy(self.read(address, ctypes.sizeof(kind)))

    def string(self, address: int, limit: int = 4096) -> str:
        """A C string, one character for each byte."""
        text = bytearray()
        while len(text) < limit and (byte := self.read(address + len(text), 1)) != b"\0":
            text += byte
        return text.decode("latin-1")

    def snapshot(self, stacks: bool) -> dict[int, bytes]:
        """The variables, the heap and perhaps the stacks as they stand, by start address."""
        sizes = {
            layout.RAM: len(self._chip.image.ram),
            layout.ARENA: self._arena_end - layout.ARENA,
        }
        if stacks:
            sizes |= dict.fromkeys(self._chip.stack_bases, layout.STACK_SIZE)
        return {
            at: self.ram[at - layout.RAM : at - layout.RAM + size] for at, size in sizes.items()
        }

    def check_guards(self) -> None:
        ram = self.ram
        for offset, where in self._guards.items():
            if ram[offset : offset + layout.GUARD] != _GUARD:
                raise Failure("buffer_overflow", "C1", f"memory {where} was overwritten")
        for block in self._freed:
            if ram[block.span.start - layout.RAM : block.span.stop - layout.RAM].strip(_FREED):
                raise Failure("use_after_free", "C5", f"{block.name} was written after its free")

    def _guard(self, address: int, where: str) -> None:
        self._guards[address - layout.RAM] = where
        self._fill(address, _GUARD)

    def _fill(self, address: int, data: bytes) -> None:
        self.ram[address - layout.RAM : address - layout.RAM + len(data)] = data

    def _offset(self, address: int, size: int) -> int:
        if size < 0 or not layout.RAM <= address <= address + size <= layout.RAM_END:
            raise Failure("crash", "C5", f"access to {size} bytes at the bad address {address:#x}")
        if block := self.block_at(address):
            if block.freed:
                raise Failure("use_after_free", "C5", f"{block.name} was used after its free")
            if address + size > block.span.stop:
                left = block.span.stop - address
                detail = f"access to {size} bytes of {block.name}, which has {left} left there"
                raise Failure("buffer_overflow", "C1", detail)
        return address - layout.RAM


class Buffer(int):
    """The address of a scenario's buffer, to pass to the answer and to look into afterwards."""

    size: int
    _memory: Memory

    def __new__(cls, memory: Memory, content: int | bytes, align: int = 4) -> "Buffer":
        size = content if isinstance(content, int) else len(content)
        buffer = super().__new__(cls, memory.allocate(size, "the caller's buffer", align))
        buffer.size, buffer._memory = size, memory
        if not isinstance(content, int):
            buffer.write(content)
        return buffer

    def read(self, size: int | None = None) -> bytes:
        """The first `size` bytes. A size that the answer reported may be wild, so it is clipped."""
        return self._memory.read(self, self.size if size is None else max(0, min(size, self.size)))

    def write(self, data: bytes) -> None:
        self._memory.write(self, data)

    def unpack(self, codes: str) -> tuple[Any, ...]:
        return self._memory.unpack(codes, self)

    def value(self, code: str = "I") -> int:
        """The one integer that it holds, by its `struct` code."""
        return int(self.unpack(code)[0])
