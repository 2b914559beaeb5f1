"""FAILURE-FACTORS.md: the ways in which model-written firmware goes wrong."""

import re
from collections.abc import Iterator
from importlib import resources
from itertools import takewhile
from pathlib import Path
from typing import Literal

from markdown_it import MarkdownIt
from pydantic import BaseModel

from embedeval_dagster.errors import UserError
from embedeval_dagster.text import NO_BREAK_SPACE, read_text

BUNDLED_FACTORS = Path(
    str(resources.files("embedeval_dagster.context_packs")), "FAILURE-FACTORS.md"
)

Strength = Literal["High", "Med", "Low"]

_STRENGTHS: dict[str, Strength] = {"high": "High", "med": "Med", "medium": "Med", "low": "Low"}
_REQUIRED_COLUMNS = ("id", "factor", "strength", "principle")
_ID = re.compile(r"[A-Z]{1,4}[0-9]{1,4}")
_LOOKS_LIKE_A_ROW = re.compile(rf"\s*(\||{_ID.pattern}\s*\|)")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_GROUP_LETTER = re.compile(r"^[A-Z][.:)]\s+")


class Factor(BaseModel, frozen=True):
    id: str
    name: str
    strength: Strength
    principle: str
    what_goes_wrong: str = ""
    # The heading above its table.
    group: str = ""


def load_factors(path: Path | None = None) -> list[Factor]:
    """The factors of a team's own file, or the bundled ones, in the file's order."""
    path = path or BUNDLED_FACTORS
    factors: dict[str, Factor] = {}
    for where, group, row in _rows(read_text(path).replace(NO_BREAK_SPACE, " "), path):
        factor = _factor(row, group, where)
        if factor.id in factors:
            raise UserError(f"{where}: the id {factor.id} is used twice. Give this row a new one.")
        factors[factor.id] = factor
    if not factors:
        raise UserError(f"{path} holds no factors. Start from a copy of {BUNDLED_FACTORS}.")
    return list(factors.values())


def _rows(text: str, path: Path) -> Iterator[tuple[str, str, dict[str, str]]]:
    """Each factor row's place, heading and cells by column."""
    lines = text.split("\n")
    tokens = MarkdownIt().enable("table").disable("inline").parse(text)
    group = ""
    for index, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        if token.type == "heading_open":
            group = _GROUP_LETTER.sub("", tokens[index + 1].content)
        elif token.type in ("paragraph_open", "code_block"):
            # Markdown reads a broken table as prose, which would drop its factors unnoticed.
            for number in range(start, end):
                if _LOOKS_LIKE_A_ROW.match(lines[number]):
                    raise UserError(
                        f"{path}:{number + 1}: this row is not part of a table. A table is a "
                        "header, a |---| line with as many cells, then rows with no blank line."
                    )
        elif token.type == "table_open":
            following = (tokens[i] for i in range(index, len(tokens)))
            table = list(takewhile(lambda t: t.type != "table_close", following))
            cells = [" ".join(t.content.split()) for t in table if t.type == "inline"]
            width = sum(t.type == "th_open" for t in table)
            columns = [cell.strip("*").casefold() for cell in cells[:width]]
            missing = [name for name in _REQUIRED_COLUMNS if name not in columns]
            if len(missing) > 2 and not any(map(_ID.fullmatch, cells[::width])):
                continue  # A legend or some other table.
            if missing:
                raise UserError(f"{path}:{start + 1}: the table lacks a {missing[0]!r} column.")
            for row, number in enumerate(range(start + 2, end), start=1):
                where = f"{path}:{number + 1}"
                _require_width(lines[number], width, where)
                values = cells[row * width : (row + 1) * width]
                yield where, group, dict(zip(columns, values, strict=True))


def _require_width(line: str, width: int, where: str) -> None:
    """Markdown pads a short row and cuts a long one, which would shift or lose a principle."""
    found = len(_CELL_BORDER.split(line.strip().removeprefix("|").removesuffix("|")))
    if found != width:
        raise UserError(
            f"{where}: the row has {found} cells and its header {width}. "
            "Fill every column, and write a bar inside a cell as \\|."
        )


def _factor(row: dict[str, str], group: str, where: str) -> Factor:
    for column in _REQUIRED_COLUMNS:
        if not row[column]:
            raise UserError(f"{where}: the {column} cell is empty. Fill it in.")
    factor_id = row["id"].strip("*`").upper()
    if not _ID.fullmatch(factor_id):
        raise UserError(f"{where}: {row['id']!r} is no id. Use letters and a number, such as D2.")
    strength = _STRENGTHS.get(row["strength"].strip("*`").casefold())
    if strength is None:
        raise UserError(f"{where}: {row['strength']!r} is no strength. Use High, Med or Low.")
    return Factor(
        id=factor_id,
        name=row["factor"],
        strength=strength,
        principle=row["principle"],
        what_goes_wrong=row.get("what goes wrong", ""),
        group=group,
    )
