"""Lays the answer out in memory, and reads the linked result."""

import io
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property

from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from embedeval_dagster.grading.build.toolchain import SOURCE_NAME
from embedeval_dagster.grading.machine import layout

ANSWER_OBJECT = "answer.o"
# One past a line boundary: a variable gets the alignment that it asked for, and never more by luck.
_GAP = f". = ALIGN({layout.CACHE_LINE}) + {layout.GUARD + 1};"


def linker_script(variables: Iterable[str], traps: Sequence[str]) -> str:
    spaced = "\n".join(
        f"{_GAP} KEEP({ANSWER_OBJECT}(.data.{name} .bss.{name}))" for name in variables
    )
    stubs = "\n".join(
        f"PROVIDE({name} = {layout.trap_address(index) | 1});" for index, name in enumerate(traps)
    )
    return f"""
MEMORY {{
  FLASH : ORIGIN = {layout.CODE}, LENGTH = {layout.CODE_SIZE}
  RAM : ORIGIN = {layout.RAM}, LENGTH = {layout.RAM_SIZE}
}}
SECTIONS {{
  /DISCARD/ : {{ *(.ARM.exidx* .ARM.extab* .fini_array*) }}
  .init_array : {{ KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*))) KEEP(*(.init_array)) }} > FLASH
  .nocache : {{ {_GAP} KEEP(*(.nocache*)) . = ALIGN({layout.CACHE_LINE}); }} > RAM
  .noinit : {{ {_GAP} KEEP(*(.noinit*)) }} > RAM
  .answer : {{ KEEP(INPUT_SECTION_FLAGS(SHF_ALLOC & !SHF_WRITE) {ANSWER_OBJECT}(*)) }} > FLASH
  .text : {{ KEEP(*(.keep*)) INPUT_SECTION_FLAGS(SHF_ALLOC & !SHF_WRITE) *.o(*) }} > FLASH
  .variables : {{
    {spaced}
    {_GAP} KEEP(INPUT_SECTION_FLAGS(SHF_WRITE) {ANSWER_OBJECT}(*))
  }} > RAM
  .data : {{ {_GAP} INPUT_SECTION_FLAGS(SHF_WRITE) *.o(*) {_GAP} }} > RAM
}}
{stubs}
"""


class Image:
    """A linked answer."""

    def __init__(self, elf: bytes) -> None:
        self._elf = ELFFile(io.BytesIO(elf))
        self.sections: dict[str, range] = {}
        self.symbols: dict[str, int] = {}
        self.code, self.ram = bytearray(), bytearray()
        variables: dict[int, tuple[range, str]] = {}
        for section in self._elf.iter_sections():
            start, size = section["sh_addr"], section["sh_size"]
            if isinstance(section, SymbolTableSection):
                # Globals come last, so they win over a static of the same name.
                for symbol in section.iter_symbols():
                    address, length = symbol["st_value"], symbol["st_size"]
                    self.symbols[symbol.name] = address
                    if address >= layout.RAM and length:
                        variables[address] = (range(address, address + length), symbol.name)
            elif start:
                self.sections[section.name] = range(start, start + size)
                target, base = (
                    (self.ram, layout.RAM) if start >= layout.RAM else (self.code, layout.CODE)
                )
                target.extend(bytes(max(0, start - base - len(target))))
                target[start - base : start - base + size] = section.data()
        self.variables = [variables[address] for address in sorted(variables)]

    def section(self, name: str) -> range:
        return self.sections.get(name, range(0))

    @property
    def ram_bytes(self) -> int:
        """The answer's own variables, without the guards between them."""
        own = [self.section(name) for name in (".variables", ".nocache", ".noinit")]
        return sum(len(span) for span, _ in self.variables if any(span.start in s for s in own))

    @property
    def flash_bytes(self) -> int:
        return len(self.section(".answer"))

    def place(self, address: int) -> str | None:
        """The answer's source line at an address, or None outside its code."""
        index = bisect_right(self._lines, address, key=lambda row: row[0]) - 1
        if address not in self.section(".answer") or index < 0:
            return None
        return f"{SOURCE_NAME}:{self._lines[index][1]}"

    @cached_property
    def _lines(self) -> list[tuple[int, int]]:
        dwarf = self._elf.get_dwarf_info()
        # The answer is linked first, so the first unit is its own.
        unit = next(dwarf.iter_CUs(), None)
        program = dwarf.line_program_for_CU(unit) if unit else None
        if program is None:
            return []
        names = [file.name for file in program["file_entry"]]
        first_file = 0 if program["version"] >= 5 else 1
        states = (entry.state for entry in program.get_entries() if entry.state)
        return sorted(
            (state.address, state.line)
            for state in states
            if state.line and names[state.file - first_file] == SOURCE_NAME.encode()
        )
