"""Recipe text -> statements. oelint-parser splits it; what BitBake would refuse is refused here."""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from oelint_parser import cls_item, parser

from embedeval_dagster.grading.configuration.build_failure import build_failure
from embedeval_dagster.grading.verdict import Ungraded

# oelint-parser's patterns take time that grows with the square of a line's length.
_LONGEST_LINE = 1000
# It also replaces inline Python by a guess, so it must not see any.
_HIDDEN_PYTHON = "${\x01"
_QUOTED = re.compile(r"""(["'])(.*)\1\s*""", re.S)


@dataclass(frozen=True)
class Assignment:
    """A shell function is an assignment too, and a flag's name is `NAME[flag]`."""

    name: str
    operator: str
    value: str


@dataclass(frozen=True)
class Inherit:
    classes: str


Statement = Assignment | Inherit


class _NoFiles:
    """Stands where oelint-parser expects its stash, which would look for files on the host."""

    def ExpandTerm(self, file: str, value: str, **options: object) -> str:
        return value

    def FindLocalOrLayer(self, name: str, folder: str) -> None:
        return None


@lru_cache(maxsize=64)
def parse(text: str) -> tuple[Statement, ...]:
    if any(len(line) > _LONGEST_LINE for line in text.split("\n")):
        raise Ungraded(f"A line is over the limit of {_LONGEST_LINE:,} characters.")
    text = re.sub(r"(?m)^[ \t]*#.*\n?|^export +(?=\S+ *\S?\S?=)", "", text)
    text = text.replace("${@", _HIDDEN_PYTHON).encode("ascii", "replace").decode()
    with TemporaryDirectory() as folder:
        file = Path(folder, "recipe.bb")
        file.write_text(text + "\n\n", encoding="ascii")
        items = parser.get_items(_NoFiles(), str(file), new_style_override_syntax=True)
    return tuple(filter(None, (_statement(item) for item in items if item.RealRaw.strip())))


def _unparsed(text: str) -> Exception:
    return build_failure(f"ParseError: unparsed line: {text.strip().splitlines()[0]}")


def _statement(item: Any) -> Statement | None:
    text: str = item.RealRaw.replace(_HIDDEN_PYTHON, "${@")
    if text[0] in " \t" or type(item) is cls_item.Item:
        raise _unparsed(text)
    if isinstance(item, cls_item.Variable | cls_item.FlagAssignment):
        name, _, rest = re.sub(r"\\[ \t]*\n", "", text).partition(item.VarOp)
        if not (quoted := _QUOTED.fullmatch(rest)):
            raise _unparsed(text)
        return _assignment(name, item.VarOp.strip(), quoted[2])
    if isinstance(item, cls_item.Function) and not item.IsPython:
        head, _, body = text.partition("\n")
        if not head.rstrip().endswith("{") or not f"\n{body}".rstrip().endswith("\n}"):
            raise _unparsed(text)
        name = head.removeprefix("fakeroot ").partition("(")[0]
        return _assignment(name.strip(), "=", f"\n{body.rstrip()[:-1]}")
    if isinstance(item, cls_item.Inherit):
        return Inherit(text.split(maxsplit=1)[-1].replace("\\\n", ""))
    if isinstance(item, cls_item.Include) and item.Statement == "require":
        raise build_failure(f"Could not include required file {item.IncName}", [item.IncName])
    if isinstance(item, cls_item.Include | cls_item.Export):
        return None
    if isinstance(item, cls_item.TaskDel):
        return Assignment(f"do_{item.FuncName.removeprefix('do_')}[noexec]", "=", "1")
    raise Ungraded(f"This statement is not modelled: {text.splitlines()[0]}")


def _assignment(name: str, operator: str, value: str) -> Assignment:
    if re.search("_(append|prepend|remove)", name):
        raise build_failure(f"Variable {name} uses the old override syntax, which is refused.")
    if operator not in ("=", ":=", "?=", "??=", "+=", "=+", ".=", "=."):
        raise _unparsed(f"{name} {operator}")
    return Assignment(name, operator, value)
