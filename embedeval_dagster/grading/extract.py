"""A model's reply -> the one file that it offers as its answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from markdown_it import MarkdownIt

from embedeval_dagster.cases.model import Case
from embedeval_dagster.grading.languages import (
    C,
    Language,
    c_skeleton,
    language_of,
    language_of_text,
)
from embedeval_dagster.text import read_text

# Lists and indented code stay off, so that a fence counts at any indentation.
_MARKDOWN = MarkdownIt("zero").enable(["fence", "blockquote"]).disable("inline")

_REASONING = r"(?:think|thinking|thought|reasoning|reflection|scratchpad|analysis)"
_REASONING_TAG = re.compile(rf"^[ \t]*<{_REASONING}>|</{_REASONING}>", re.I | re.M)
_WRAPPER_TAG = re.compile(r"^[ \t]*<(?:answer|code|output)>|</(?:answer|code|output)>$", re.M)
# "Here it is: ```c", "1. ```c" and "}```": fences that Markdown would not see.
_GLUED_OPENING = re.compile(r"^([^`\n]*[:.]|[ \t]*-)[ \t]*(`{3,}+[\w+]++)[ \t]*$", re.M)
_GLUED_CLOSING = re.compile(r"^([^`\n]*[;}\"\w])(`{3,}+)[ \t]*$", re.M)
_ASIDE = re.compile(
    r"\b(?:example|usage|optional(?:ly)?|alternative(?:ly)?|if you|to (?:test|use|verify)"
    r"|(?:local|layer)\.conf|image recipe)\b",
    re.I,
)
_ELISION = re.compile(
    r"^[ \t]*+(?:/[/*]|#)?[ \t]*+(?:\.\.\.|…|rest (?:of|is) .{0,40}(?:same|unchanged))", re.I | re.M
)
_INCLUDE = re.compile(r"^[ \t]*+#[ \t]*+include\b", re.M)
_OWN_INCLUDE = re.compile(r'^[ \t]*+#[ \t]*+include[ \t]*+"(?:[\w.-]++/)*+([\w.-]++)".*', re.M)
_HEADER_GUARD = re.compile(r"^#[ \t]*+(?:pragma once|ifndef \w+_H_*+$)", re.M)
_HEADER_NAME = re.compile(r"(?<![\w-])[\w-]++\.h\b")


@dataclass(frozen=True)
class _Block:
    text: str
    tag: str
    # The end of the prose before the block, and the rest of its opening fence.
    caption: str
    language: Language

    @cached_property
    def defines(self) -> frozenset[str]:
        return frozenset(self.language.defined_names(self.text))

    @property
    def is_aside(self) -> bool:
        return bool(_ASIDE.search(self.caption) or _ELISION.search(self.text))


def extract_code(reply: str, case: Case) -> str:
    """The answer in a reply, or "" when it holds none. Plain code is its own answer."""
    text = reply.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    text = _WRAPPER_TAG.sub("", _without_reasoning(text))
    if case.text_checked:
        return _for_text_checks(text, case).strip()
    language = language_of(case.platform)
    blocks = _fenced_blocks(text, language)
    fitting = [block for block in blocks if language.statement.search(block.text)]
    if not fitting:
        tagged = [block.text for block in blocks if block.tag in language.tags]
        return tagged[-1] if tagged else _without_prose(text, language)
    return _c_file(fitting, case) if language is C else _configuration_file(fitting)


def _for_text_checks(text: str, case: Case) -> str:
    """What upstream's checks were written for: all of the C, or else one block, or else all."""
    # Upstream's metadata does not tell a Kconfig task from a C one.
    language = language_of_text("".join(map(read_text, case.files("reference"))))
    blocks = _fenced_blocks(text, language)
    if language is C and (tagged := [b.text for b in blocks if b.tag in {*C.tags, "cc", "hpp"}]):
        return "\n".join(tagged)
    fitting = [block for block in blocks if language.statement.search(block.text)]
    return (fitting or blocks)[0].text if blocks else text


def _without_reasoning(text: str) -> str:
    kept: list[str] = []
    start: int | None = 0
    for tag in _REASONING_TAG.finditer(text):
        if tag[0].startswith("</"):
            # Some servers swallow the opening tag, so a closing one ends reasoning regardless.
            start = tag.end()
        elif start is not None:
            kept.append(text[start : tag.start()])
            start = None
    return "".join(kept) + ("" if start is None else text[start:])


def _fenced_blocks(text: str, language: Language, outermost: bool = True) -> list[_Block]:
    text = _GLUED_CLOSING.sub(r"\1\n\2", _GLUED_OPENING.sub(r"\1\n\2", text))
    blocks: list[_Block] = []
    caption = ""
    for token in _MARKDOWN.parse(text):
        if token.type == "inline":
            caption = token.content[-200:]
        elif token.type == "fence":
            tag = re.split(r"[\s:,]", token.info.strip(" {.}").lower(), maxsplit=1)[0]
            if outermost and tag in ("markdown", "md") and "```" in token.content:
                blocks += _fenced_blocks(token.content, language, outermost=False)
            elif token.content.strip():
                blocks.append(_Block(token.content, tag, f"{caption} {token.info}", language))
            caption = ""
    return blocks


def _without_prose(text: str, language: Language) -> str:
    if not language.statement.search(text):
        return ""
    lines = text.split("\n")
    code = [
        number
        for number, line in enumerate(lines)
        if language.statement.search(line) or language.fragment.search(line)
    ]
    return "\n".join(lines[code[0] : code[-1] + 1]) + "\n" if code else ""


def _last_full(blocks: Sequence[_Block]) -> _Block:
    """A later version replaces a draft, but an excerpt or an aside does not."""
    longest = max(len(block.text) for block in blocks)
    full = [block for block in blocks if 2 * len(block.text) >= longest]
    return ([block for block in full if not block.is_aside] or full)[-1]


def _configuration_file(blocks: Sequence[_Block]) -> str:
    main = _last_full(blocks)
    pieces = [b for b in blocks if b is main or (not b.is_aside and b.tag == main.tag)]
    names = [name for piece in pieces for name in piece.defines]
    joined = "\n".join(piece.text for piece in pieces)
    # Pieces of one file do not repeat each other, and are more than a line or two beside it.
    in_pieces = len(names) == len(set(names)) and 3 * len(joined) >= 4 * len(main.text)
    return joined if in_pieces else main.text


def _c_file(blocks: Sequence[_Block], case: Case) -> str:
    wanted = frozenset(case.entry_points)
    sources = [block for block in blocks if not _is_header(block)] or list(blocks)
    own = [block for block in sources if not _is_usage(block, wanted)] or sources
    whole = [b for b in own if b.defines and wanted <= b.defines and _INCLUDE.search(b.text)]
    if whole:
        pieces = _with_missing_functions(_last_full(whole), own)
    elif complete := [b for b in own if wanted and wanted <= b.defines and b is own[0]]:
        pieces = [_last_full(complete + [b for b in own[1:] if wanted <= b.defines])]
    else:
        pieces = _latest_pieces(own)
    headers = [block for block in blocks if _is_header(block) and block not in pieces[:1]]
    return _with_headers("\n".join(piece.text for piece in pieces), headers, case)


def _is_header(block: _Block) -> bool:
    named = _HEADER_NAME.search(block.text.partition("\n")[0]) and block.text.startswith("/")
    return bool(_HEADER_GUARD.search(block.text)) or (
        not block.defines and bool(named or block.tag == "h" or _HEADER_NAME.search(block.caption))
    )


def _is_usage(block: _Block, wanted: frozenset[str]) -> bool:
    if block.defines & wanted:
        return False
    loose_statement = re.search(
        r"^(?:[a-z]\w*+ ?\(.*\);|(?:if|for|while|return)\b)", c_skeleton(block.text), re.M
    )
    return "main" in block.defines or block.is_aside or bool(loose_statement and not block.defines)


def _with_missing_functions(main: _Block, blocks: Sequence[_Block]) -> list[_Block]:
    missing = set(re.findall(r"\w+", c_skeleton(main.text, bodies=True))) - main.defines
    later = blocks[blocks.index(main) + 1 :]
    return [main, *(b for b in later if b.defines & missing and not b.defines & main.defines)]


def _latest_pieces(blocks: Sequence[_Block]) -> list[_Block]:
    """One file in pieces. A piece whose functions come again later was a draft."""
    kept: list[_Block] = []
    defined: set[str] = set()
    for block in reversed(blocks):
        if not (block.defines and block.defines <= defined):
            kept.append(block)
            defined |= block.defines
    return kept[::-1]


def _with_headers(source: str, headers: Sequence[_Block], case: Case) -> str:
    """Put the reply's own headers where they are included. The case's headers win over them."""
    if not headers:
        return source
    given = {file.name for file in case.files("context") + case.files("support")}
    texts = {
        name: header.text
        for header in headers
        for name in _HEADER_NAME.findall(header.caption + " " + header.text.partition("\n")[0])
        or [""]
        if name not in given
    }

    def inline(include: re.Match[str]) -> str:
        if include[1] in given:
            return include[0]
        text = texts.pop(include[1], None) or texts.pop("", None)
        return text.replace("#pragma once", "") if text else include[0]

    return _OWN_INCLUDE.sub(inline, source)
