"""Arguments in the Arm calling convention, in both directions."""

import struct
from collections.abc import Callable, Sequence
from typing import Annotated, Any

from embedeval_dagster.grading.machine.memory import Buffer, Memory

WORD_MASK = 0xFFFF_FFFF

# Parameter annotations for models, beside int (unsigned), bool, str (a C string) and Arguments
# (whatever follows, as in printf).
I32 = Annotated[int, "signed"]
I64 = Annotated[int, "signed, wide"]
U64 = Annotated[int, "wide"]


class Wide(int):
    """Marks an argument to firmware as 64 bits wide."""


# bytes and str are copied into guarded buffers and passed by address.
Argument = int | bytes | str


def signed(value: int, bits: int = 32) -> int:
    value &= (1 << bits) - 1
    return value - (1 << bits) if value >> bits - 1 else value


class Arguments:
    """Reads a call's arguments in order."""

    def __init__(self, memory: Memory, word_at: Callable[[int], int], index: int = 0) -> None:
        self._memory = memory
        self._word_at = word_at
        self._index = index

    @classmethod
    def of_call(cls, memory: Memory, registers: Sequence[int], stack: int) -> "Arguments":
        return cls(memory, lambda i: registers[i] if i < 4 else memory.word(stack + 4 * (i - 4)))

    @classmethod
    def from_va_list(cls, memory: Memory, address: int) -> "Arguments":
        # Counting words from address 0 keeps 64-bit values on their 8-byte boundaries.
        return cls(memory, lambda index: memory.word(4 * index), address // 4)

    def word(self) -> int:
        self._index += 1
        return self._word_at(self._index - 1)

    def wide(self) -> int:
        self._index += self._index % 2
        return self.word() | self.word() << 32

    def double(self) -> float:
        return float(struct.unpack("<d", self.wide().to_bytes(8, "little"))[0])

    def string(self, limit: int = 4096) -> str:
        address = self.word()
        return self._memory.string(address, limit) if address else ""

    def decode(self, annotations: Sequence[Any]) -> list[Any]:
        return [self.word() if kind is int else _DECODERS[kind](self) for kind in annotations]


_DECODERS: dict[Any, Callable[[Arguments], object]] = {
    bool: lambda arguments: bool(arguments.word()),
    str: Arguments.string,
    I32: lambda arguments: signed(arguments.word()),
    I64: lambda arguments: signed(arguments.wide(), 64),
    U64: Arguments.wide,
    Arguments: lambda arguments: arguments,
}


def encode(memory: Memory, arguments: Sequence[Argument]) -> list[int]:
    words: list[int] = []
    for argument in arguments:
        if isinstance(argument, Wide):
            words += [0] * (len(words) % 2) + [argument & WORD_MASK, argument >> 32 & WORD_MASK]
        elif isinstance(argument, int):
            words.append(argument & WORD_MASK)
        else:
            data = argument.encode("latin-1") + b"\0" if isinstance(argument, str) else argument
            words.append(int(Buffer(memory, data)))
    return words
