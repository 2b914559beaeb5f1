"""A pack's sections, by its Markdown structure, and the pack with only some of them."""

import re
from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt

from embedeval_dagster.packs.model import estimate_tokens

USUAL_SECTIONS = 16
# With fewer headed sections than this, paragraphs and list items are parts of their own.
FEWEST_BY_HEADING = 3
TITLE_LENGTH = 48
# Below the six levels of heading.
_BLOCK = 7


class Section(NamedTuple):
    title: str
    # Line numbers, from 0.
    lines: range
    tokens: int
    # The lines of the headings above it, which stay for as long as anything under them does.
    headings: tuple[int, ...]


class _Part(NamedTuple):
    """Text that may begin a section."""

    start: int
    level: int
    title: str
    headings: tuple[int, ...]


class Outline:
    def __init__(self, text: str, most: int | None = None) -> None:
        """Given `most`, it splits below the headings too, to come as near to that as it can."""
        # The parser ends a line at these three, and nowhere else.
        self._lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)
        parts = _parts(text, self._lines)
        headed = parts[:1] + [part for part in parts[1:] if part.level < _BLOCK]
        if most is None and len(headed) >= FEWEST_BY_HEADING:
            parts = headed
        self.sections = self._grouped(parts, most or USUAL_SECTIONS) if parts else []

    def text(self, kept: Iterable[bool]) -> str:
        chosen = (section for section, keep in zip(self.sections, kept, strict=True) if keep)
        numbers = {number for section in chosen for number in (*section.headings, *section.lines)}
        return "".join(self._lines[number] for number in sorted(numbers))

    def _grouped(self, parts: list[_Part], most: int) -> list[Section]:
        """Cut at the highest headings first, and among equals where the halves are most even."""
        starts = [0, *(part.start for part in parts[1:]), len(self._lines)]
        before = [0, *accumulate(map(estimate_tokens, self._lines))]
        cuts, uncut = [0, len(parts)], set(range(1, len(parts)))

        def rank(place: int) -> tuple[int, int, int]:
            right = bisect_right(cuts, place)
            low, here, high = (before[starts[p]] for p in (cuts[right - 1], place, cuts[right]))
            return parts[place].level, -min(here - low, high - here), place

        while uncut and len(cuts) <= most:
            insort(cuts, best := min(uncut, key=rank))
            uncut.remove(best)
        headed = [place for place, part in enumerate(parts) if part.level < _BLOCK]
        sections = []
        for first, end in pairwise(cuts):
            others = bisect_left(headed, end) - bisect_right(headed, first)
            lines = range(starts[first], starts[end])
            sections.append(
                Section(
                    parts[first].title + f" (+{others} more)" * bool(others),
                    lines,
                    before[lines.stop] - before[lines.start],
                    parts[first].headings,
                )
            )
        return sections


def _parts(text: str, lines: list[str]) -> list[_Part]:
    """A heading is no part by itself: it joins the first block below it."""
    tokens = MarkdownIt().disable("inline").parse(text)
    parts: list[_Part] = []
    above: dict[int, range] = {}
    opened: _Part | None = None
    for place, token in enumerate(tokens):
        is_item = token.type == "list_item_open" and token.level == 1
        if not token.map or token.type.endswith("list_open") or (token.level and not is_item):
            continue
        start, end = token.map
        level = int(token.tag[1]) if token.type == "heading_open" else _BLOCK
        above = {higher: span for higher, span in above.items() if higher < level}
        headings = tuple(number for span in above.values() for number in span)
        if level < _BLOCK:
            above[level] = range(start, end)
            title = _title(tokens[place + 1].content)
            opened = (
                opened._replace(title=title) if opened else _Part(start, level, title, headings)
            )
        elif token.type != "hr":
            parts.append(opened or _Part(start, level, _title(lines[start]), headings))
            opened = None
    return parts


def _title(text: str) -> str:
    title = " ".join(text.split()).lstrip("-*+ ") or "(untitled)"
    return title if len(title) <= TITLE_LENGTH else f"{title[: TITLE_LENGTH - 1]}…"
