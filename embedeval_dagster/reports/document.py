"""A report as a list of blocks of plain text. Each format renders, and escapes, them once."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

# Control codes, and the marks that reorder text on screen.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str
    tone: Literal["plain", "strong", "quiet"] = "plain"


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Code:
    text: str
    language: str = ""


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    # Columns of words. The others hold numbers, and align to the right.
    left: Sequence[int] = (0,)
    last_is_total: bool = False
    # The same content in other layouts, for a terminal that this one is too wide for.
    narrower: Sequence[Sequence["Table"]] = ()


Block = Heading | Paragraph | Bullets | Code | Table


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text)
