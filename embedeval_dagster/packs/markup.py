"""What an agent reads out of one Markdown file: its text, its imports and its front matter."""

import re
from typing import NamedTuple

from markdown_it import MarkdownIt

_BLOCKS = MarkdownIt().disable("inline")
_INLINES = MarkdownIt()
_IMPORT = re.compile(r"(?<!\S)@((?:\\ |[^\s\\])+)")
_ONLY_COMMENTS = re.compile(r"(?:\s*+(?><!--.*?-->))++\s*+", re.DOTALL)
_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?)^---[ \t]*(?:\n|\Z)", re.DOTALL | re.MULTILINE)


class Page(NamedTuple):
    text: str
    imports: list[str]


def read_page(source: str) -> Page:
    """Drop the comments that stand alone, and find the `@path` imports outside code."""
    if "@" not in source and "<!--" not in source:
        return Page(source, [])
    lines = re.findall(r"[^\n]*\n|[^\n]+", source)
    imports = []
    for block in _BLOCKS.parse(source):
        if block.type == "html_block" and block.map:
            start, end = block.map
            if _ONLY_COMMENTS.fullmatch("".join(lines[start:end])):
                lines[start:end] = [""] * len(lines[start:end])
        elif block.type == "inline" and "@" in block.content:
            imports += _imports(block.content)
    return Page("".join(lines), list(dict.fromkeys(imports)))


def _imports(paragraph: str) -> list[str]:
    spans = _INLINES.parseInline(paragraph)[0].children or []
    mentions = [m for span in spans if span.type == "text" for m in _IMPORT.findall(span.content)]
    paths = (mention.partition("#")[0].replace("\\ ", " ") for mention in mentions)
    return [path for path in paths if path]


def split_front_matter(source: str) -> tuple[str, str]:
    """The YAML between two opening `---` lines, and the rest."""
    match = _FRONT_MATTER.match(source)
    return (match[1], source[match.end() :]) if match else ("", source)
