"""The printf family."""

import re

from embedeval_dagster.grading.machine.arguments import Arguments, signed
from embedeval_dagster.grading.machine.model import Model, api

_CONVERSION = re.compile(
    r"%([-+ #0]*)(\*|\d{1,4})?(?:\.(\*|\d{0,4}))?(hh|h|ll|l|j|z|t|L)?(.)", re.S
)
_BITS = {"hh": 8, "h": 16, "ll": 64, "j": 64}
_WIDEST = 4096


def format_c(template: str, arguments: Arguments) -> str:
    def number(field: str) -> int:
        return (
            max(-_WIDEST, min(signed(arguments.word()), _WIDEST))
            if field == "*"
            else int(field or 0)
        )

    def convert(match: re.Match[str]) -> str:
        flags, width_field, precision_field, length, kind = match.groups()
        width = number(width_field)
        precision = -1 if precision_field is None else number(precision_field)
        layout = f"%{flags}{width or ''}" + (f".{precision}" if precision >= 0 else "")
        if kind in "diuxXop":
            bits = _BITS.get(length, 32)
            value = (arguments.wide() if bits == 64 else arguments.word()) & (1 << bits) - 1
            if kind == "p":
                return f"{value:#x}"
            return (layout + kind) % (signed(value, bits) if kind in "di" else value)
        if kind in "fFeEgG":
            return (layout + kind) % arguments.double()
        if kind == "s":
            return f"{layout}s" % arguments.string(precision if precision >= 0 else _WIDEST)
        return f"{layout}c" % (arguments.word() & 0xFF) if kind == "c" else kind

    return _CONVERSION.sub(convert, template)


class Console(Model):
    def setup(self) -> None:
        self.lines: list[str] = []

    def write(self, text: str) -> int:
        self.board.cpu.spend(len(text))
        self.lines.append(text)
        return len(text)

    @api(isr=False)
    def printf(self, template: str, arguments: Arguments) -> int:
        return self.write(format_c(template, arguments))

    @api(isr=False)
    def vprintf(self, template: str, arguments: int) -> int:
        return self.printf(template, Arguments.from_va_list(self.board.memory, arguments))

    @api(isr=False)
    def fprintf(self, _stream: int, template: str, arguments: Arguments) -> int:
        return self.printf(template, arguments)

    @api(isr=False)
    def puts(self, text: str) -> int:
        return self.write(text + "\n")

    @api(isr=False)
    def putchar(self, character: int) -> int:
        self.write(chr(character & 0xFF))
        return character & 0xFF

    @api()
    def fflush(self) -> int:
        return 0

    @api()
    def snprintf(self, to: int, size: int, template: str, arguments: Arguments) -> int:
        text = format_c(template, arguments).encode("latin-1")
        self.board.cpu.spend(len(text))
        if size:
            self.board.memory.write(to, text[: size - 1] + b"\0")
        return len(text)

    @api()
    def vsnprintf(self, to: int, size: int, template: str, arguments: int) -> int:
        return self.snprintf(
            to, size, template, Arguments.from_va_list(self.board.memory, arguments)
        )

    @api()
    def sprintf(self, to: int, template: str, arguments: Arguments) -> int:
        return self.snprintf(to, 1 << 31, template, arguments)
