"""Reports as GitHub-flavoured Markdown, in which users' and models' text stays text."""

import re
from collections.abc import Iterable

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

# An underscore inside a word, a bracket with no link after it and a lone dollar mean nothing.
_MARKUP = re.compile(r"[\\`*<>|~&#]|(?<![^\W_])_|_(?![^\W_])|\](?=[(:\[])|^[-+=]|\$(?=.*\$)")
_OUR_COMMAND = re.compile(r"(`embedeval [a-z -]+`)")


def comparison_markdown(comparison: Comparison, per_case: bool = False) -> str:
    return blocks_markdown(comparison_blocks(comparison, per_case))


def blocks_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_render, blocks)) + "\n"


def escape(text: str) -> str:
    """One line that renders as it reads. A zero-width space keeps @name from paging anyone."""
    parts = _OUR_COMMAND.split(" ".join(printable(text).split()))
    parts[::2] = [_MARKUP.sub(r"\\\g<0>", part).replace("@", "@&#8203;") for part in parts[::2]]
    return "".join(parts)


def _render(block: Block) -> str:
    match block:
        case Heading():
            return f"## {escape(block.text)}"
        case Paragraph():
            return f"**{escape(block.text)}**" if block.tone == "strong" else escape(block.text)
        case Bullets():
            return "\n".join(f"- {escape(item)}" for item in block.items)
        case Code():
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", block.text))])
            return f"{fence}{block.language}\n{printable(block.text).rstrip()}\n{fence}"
        case Table():
            # A leading sign starts no list inside a cell.
            rows = [
                [re.sub(r"^\\(?=[-+=])", "", escape(cell)) for cell in row]
                for row in (block.header, *block.rows)
            ]
            if block.last_is_total:
                rows[-1] = [f"**{cell}**" if cell else "" for cell in rows[-1]]
            rows.insert(1, [":--" if n in block.left else "--:" for n in range(len(block.header))])
            return "\n".join(f"| {' | '.join(row)} |" for row in rows)
