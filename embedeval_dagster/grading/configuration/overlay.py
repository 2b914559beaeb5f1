"""Apply an overlay to the case's board, and check it against the bindings as Zephyr does."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml
from devicetree import dtlib, edtlib

from embedeval_dagster.cases.model import Case
from embedeval_dagster.errors import UserError
from embedeval_dagster.grading.build.toolchain import preprocess
from embedeval_dagster.grading.configuration.build_failure import build_failure
from embedeval_dagster.grading.configuration.tree import Tree
from embedeval_dagster.grading.verdict import Ungraded
from embedeval_dagster.text import read_text

_HEADERS = Path(__file__).parent / "include"
_COMMON_BINDINGS = Path(__file__).parent / "bindings"
_LONGEST_SOURCE = 200_000
_UNKNOWN_NAME = re.compile(
    r"undefined node label '(\w+)'|'([^']+)' appears in \S+ in \S+ but is not declared"
)


class _ConfinedParser(dtlib.DT):  # type: ignore[misc]
    """Runs before edtlib's own parser, which opens any file and shifts by any amount."""

    def _open(self, filename: str, *args: object, **kwargs: object) -> None:
        raise build_failure(f"There is no file {filename} to include.", [filename])

    def _eval_shift(self) -> int:
        value: int = self._eval_add()
        while (left := self._check_token("<<")) or self._check_token(">>"):
            distance = self._eval_add()
            if not 0 <= distance < 64:
                self._parse_error("shift out of range")
            value = value << distance if left else value >> distance
        return value


def apply_overlay(case: Case, code: str) -> Tree:
    given = {file.name: file for file in case.files("context") + case.files("support")}
    if "board.dts" not in given:
        raise UserError(f"{case.path} has no board. Add context/board.dts.")
    source = _preprocessed(
        f'{read_text(given["board.dts"])}\n#line 1 "app.overlay"\n{code}\n', given
    )
    with TemporaryDirectory() as name:
        folder = Path(name)
        _save_bindings([*_COMMON_BINDINGS.iterdir(), *given.values()], folder)
        dts = folder / "app.overlay"
        dts.write_text(source, encoding="utf-8")
        try:
            _ConfinedParser(str(dts))
            return Tree(edtlib.EDT(str(dts), [name], warn_reg_unit_address_mismatch=False))
        # Zephyr builds with this library, so what crashes it does not build there either.
        except (
            dtlib.DTError,
            edtlib.EDTError,
            ArithmeticError,
            AssertionError,
            AttributeError,
            LookupError,
            RecursionError,
            TypeError,
            ValueError,
        ) as error:
            message = re.sub(re.escape(name) + r"[/\\]?", "", str(error))
    raise build_failure(*_explained(message, source))


def _preprocessed(source: str, given: dict[str, Path]) -> str:
    headers = {file.relative_to(_HEADERS).as_posix(): file for file in _HEADERS.rglob("*.h")}
    headers |= {name: file for name, file in given.items() if name.endswith(".h")}
    expanded = preprocess(source, headers)
    if len(expanded) > _LONGEST_SOURCE:
        raise Ungraded(f"The overlay expands to over {_LONGEST_SOURCE:,} characters.")
    return expanded


def _save_bindings(files: list[Path], folder: Path) -> None:
    """edtlib wants one binding a file; a prompt reads better with all of them in one."""
    for file in files:
        if file.suffix == ".yaml":
            for number, binding in enumerate(yaml.load_all(read_text(file), yaml.CSafeLoader)):
                name = f"{file.stem}-{number}.yaml" if number else file.name
                text = yaml.dump(binding, Dumper=yaml.CSafeDumper, sort_keys=False)
                (folder / name).write_text(text, encoding="utf-8")


def _explained(message: str, source: str) -> tuple[str, list[str]]:
    """Quote the line at fault, since its number counts the board's lines too."""
    unknown = [label or name for label, name in _UNKNOWN_NAME.findall(message)]
    if place := re.match(r"app\.overlay:(\d+) \(column (\d+)\): ", message):
        line = "".join(source.split("\n")[int(place[1]) - 1 :][:1])
        message = f"{message[place.end() :]}, at: {line.strip()[:200]}"
        if "expected number" in message:
            unknown += re.findall(r"\b[A-Z][A-Z\d]*_\w+", line)
    return message, unknown
