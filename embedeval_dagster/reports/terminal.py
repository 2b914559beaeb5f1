"""Reports on a terminal. All text goes through rich as Text, so none of it is read as markup."""

import re
from collections.abc import Iterable

from rich import table as rich_table
from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.text import Text

from embedeval_dagster.analysis.records import Comparison
from embedeval_dagster.reports.comparison import comparison_blocks
from embedeval_dagster.reports.document import (
    Block,
    Bullets,
    Code,
    Heading,
    Paragraph,
    Table,
    printable,
)

PROSE_WIDTH = 100
_INTERVAL = re.compile(r"(?<=pp) \[[+−\d.]+, [+−\d.]+\]")
# One cell wide and no white space. rich breaks lines at a no-break space too.
_GLUE = "\N{BRAILLE PATTERN BLANK}"
_TONES = {"plain": "", "strong": "bold", "quiet": "dim"}


def print_comparison(
    comparison: Comparison, per_case: bool = False, console: Console | None = None
) -> None:
    print_blocks(comparison_blocks(comparison, per_case), console)


def print_blocks(blocks: Iterable[Block], console: Console | None = None) -> None:
    console = console or Console()
    parts = [part for block in blocks for part in _render(block, console)]
    for place, part in enumerate(parts):
        if place:
            console.print()
        # Text is wrapped by now, and code must keep its lines.
        console.print(part, soft_wrap=isinstance(part, Text))


def _render(block: Block, console: Console) -> list[RenderableType]:
    match block:
        case Heading():
            return [_wrap(block.text, console, "bold")]
        case Paragraph():
            return [_wrap(block.text, console, _TONES[block.tone])]
        case Bullets():
            return [Text("\n").join(_wrap(item, console, bullet="- ") for item in block.items)]
        case Code():
            code = Text(printable(block.text).rstrip("\n"))
            if block.language == "diff":
                code.highlight_regex(r"(?m)^\+.*", "green")
                code.highlight_regex(r"(?m)^-.*", "red")
            return [code]
        case Table():
            layouts = [[block], *block.narrower]
            fitting = (ts for ts in layouts if all(_width(t, 1) <= console.width for t in ts))
            return [_table(table, console.width) for table in next(fitting, layouts[-1])]


def _wrap(text: str, console: Console, style: str = "", bullet: str = "") -> Text:
    glued = _INTERVAL.sub(lambda found: found[0].replace(" ", _GLUE), printable(text))
    lines = Text(glued).wrap(console, min(console.width, PROSE_WIDTH) - len(bullet))
    joined = f"\n{' ' * len(bullet)}".join(line.plain.rstrip() for line in lines)
    return Text(bullet + joined.replace(_GLUE, " "), style)


def _width(table: Table, gap: int) -> int:
    columns = zip(table.header, *table.rows, strict=True)
    return sum(max(map(cell_len, column)) + gap for column in columns) - gap


def _table(table: Table, width: int) -> rich_table.Table:
    gap = 2 if _width(table, 2) <= width else 1
    shown = rich_table.Table(box=None, padding=(0, gap, 0, 0), pad_edge=False)
    for place, head in enumerate(table.header):
        left = place in table.left
        shown.add_column(
            Text(printable(head)),
            justify="left" if left else "right",
            overflow="fold",
            no_wrap=not left,
        )
    for number, row in enumerate(table.rows, 1):
        total = table.last_is_total and number == len(table.rows)
        shown.add_row(*(Text(printable(cell)) for cell in row), style="bold" if total else None)
    return shown
