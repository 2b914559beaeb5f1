"""How to recognise each language that answers are written in. Every pattern takes linear time."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

# These two hold for devicetree source too. An unclosed one runs to the end, so nothing rescans.
C_COMMENT = r"//(?:\\\n|[^\n])*+|/\*(?:[^*]|\*(?!/))*+(?:\*/)?"
C_LITERAL = r""""(?:\\[\s\S]|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?"""
_NOT_C_CODE = re.compile(rf"{C_COMMENT}|{C_LITERAL}|^[ \t]*+#(?:\\\n|[^\n])*+", re.M)


@dataclass(frozen=True)
class Language:
    tags: frozenset[str]
    # A line that prose and the other languages do not have.
    statement: re.Pattern[str]
    # Any other line that a file may begin or end with.
    fragment: re.Pattern[str]
    defined_names: Callable[[str], Iterable[str]]


def c_skeleton(code: str, bodies: bool = False) -> str:
    """The code without comments, literals, directives and, unless asked, what is in braces."""
    code = _NOT_C_CODE.sub(" ", code)
    if bodies:
        return code
    kept = []
    depth = 0
    for part in re.split(r"([{}])", code):
        if part == "}":
            depth = max(depth - 1, 0)
        if depth == 0:
            kept.append(part)
        if part == "{":
            depth += 1
    return "".join(kept)


def _c_functions(code: str) -> Iterator[str]:
    depth = 0
    name = previous = ""
    for token in re.findall(r"\w+|\S", c_skeleton(code)):
        if token == "(" and depth == 0:
            name = previous
        elif token == "{" and previous == ")" and name not in ("if", "for", "while", "switch"):
            yield name
        depth = max(depth + (token == "(") - (token == ")"), 0)
        previous = token


def _lines(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"^[ \t]*+(?:{pattern})", re.M)


_C_DIRECTIVE = r"#[ \t]*+(?:include[ \t]*+[<\"]|(?:define|ifn?def|undef|pragma)[ \t]++\w)"
_C_FRAGMENT = r"/[/*]|#(?:if|else|endif)|.*(?:[;{}]|\*/)[ \t]*+(?://|$)"
C = Language(
    tags=frozenset({"c", "h", "cpp", "c++"}),
    statement=_lines(
        rf"{_C_DIRECTIVE}|(?:static|extern|typedef|struct|enum|const|volatile|unsigned|void|int"
        r"|bool|char|float|\w+_t)[ \t*]++\w[\w \t*]*+[(;=\[{]|\w++[ \t*]++\w++\(.*\{"
    ),
    fragment=_lines(_C_FRAGMENT + r"|[A-Z_]++\(|__attribute__|(?:static )?(?:void|int)$"),
    defined_names=_c_functions,
)
KCONFIG = Language(
    tags=frozenset({"conf", "kconfig", "ini", "cfg", "config", "properties"}),
    statement=_lines(r"CONFIG_\w++[ \t]*+=|# CONFIG_\w++ is not set"),
    fragment=_lines(r"#|\w++=|CONFIG_\w*+$"),
    defined_names=_lines(r"(CONFIG_\w++)=").findall,
)
DEVICETREE = Language(
    tags=frozenset({"dts", "dtsi", "devicetree", "device-tree", "overlay", "dt"}),
    statement=_lines(r"(?:\w++:[ \t]*+)?(?:/|&\w++|&\{[^}\n]*+\})[ \t]*+(?:\{|$)|/delete-node/"),
    fragment=_lines(f"{_C_DIRECTIVE}|{_C_FRAGMENT}|/dts-v1/"),
    defined_names=_lines(r"(&\w++|(?:\w++: )?[\w,@-]++)[ \t]*+\{").findall,
)
_BITBAKE_NAME = r"(?:export )?([A-Z][\w:${}.+/\[\]-]*+)[ \t]*+"
BITBAKE = Language(
    tags=frozenset({"bitbake", "bb", "bbappend", "yocto", "recipe"}),
    statement=re.compile(
        rf"^(?:(?!CONFIG_){_BITBAKE_NAME}(?:\?\??|[:+.])?=[+.]?[ \t]*+[\"']"
        r"|inherit [\w-]|do_[\w:-]++ ?\(\))",
        re.M,
    ),
    fragment=_lines(r"#|[}\"][ \t]*+$|.*[\\\"]$|(?:require|include|addtask|deltask|python) "),
    defined_names=re.compile(rf"^{_BITBAKE_NAME}[?:]*=", re.M).findall,
)
_BY_PLATFORM = {"kconfig": KCONFIG, "devicetree": DEVICETREE, "yocto": BITBAKE}


def language_of_text(code: str) -> Language:
    """The language that most of the lines are in; C when none is."""
    return max((C, *_BY_PLATFORM.values()), key=lambda found: len(found.statement.findall(code)))


def language_of(platform: str) -> Language:
    return _BY_PLATFORM.get(platform, C)
