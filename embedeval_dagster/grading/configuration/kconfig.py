"""Merge a prj.conf into the case's Kconfig tree, by the rules of Zephyr's build."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import kconfiglib

from embedeval_dagster.cases.model import Case
from embedeval_dagster.errors import UserError
from embedeval_dagster.grading.checks import Unmet
from embedeval_dagster.grading.configuration.build_failure import build_failure
from embedeval_dagster.text import read_text


class Config:
    """The values that the firmware would be built with. Names come without CONFIG_."""

    def __init__(self, tree: kconfiglib.Kconfig) -> None:
        self._symbols = {symbol.name: symbol for symbol in tree.unique_defined_syms}

    def is_on(self, name: str) -> bool:
        return bool(self._symbols[name].tri_value)

    def text(self, name: str) -> str:
        return str(self._symbols[name].str_value)

    def number(self, name: str) -> int:
        symbol = self._symbols[name]
        if not symbol.str_value:
            raise Unmet(f"CONFIG_{name} has no value{_why_off(symbol)}")
        return int(symbol.str_value, 16 if symbol.type == kconfiglib.HEX else 10)

    def expect_on(self, *names: str) -> None:
        for name in names:
            if not self.is_on(name):
                raise Unmet(f"CONFIG_{name} ends up n{_why_off(self._symbols[name])}")

    def expect_off(self, *names: str) -> None:
        for name in names:
            if self.is_on(name):
                raise Unmet(f"CONFIG_{name} ends up y{_why_on(self._symbols[name])}")


def _why_off(symbol: Any) -> str:
    terms = kconfiglib.split_expr(symbol.direct_dep, kconfiglib.AND)
    unmet = [kconfiglib.expr_str(term) for term in terms if not kconfiglib.expr_value(term)]
    return f": it depends on {' && '.join(unmet)}" if unmet else ""


def _why_on(symbol: Any) -> str:
    terms = kconfiglib.split_expr(symbol.rev_dep, kconfiglib.OR)
    active = [term for term in terms if kconfiglib.expr_value(term)]
    names = [kconfiglib.split_expr(term, kconfiglib.AND)[0].name for term in active]
    return f": it is selected by {', '.join(names)}" if names else ""


@contextmanager
def _without_kconfig_variables() -> Iterator[None]:
    """kconfiglib takes its symbol prefix, strictness and plug-ins from the environment."""
    names = [name for name in os.environ if name.startswith("KCONFIG_") or name == "CONFIG_"]
    hidden = {name: os.environ.pop(name) for name in names}
    try:
        yield
    finally:
        os.environ.update(hidden)


def resolve_fragment(case: Case, code: str) -> Config:
    given = {file.name: read_text(file) for file in case.files("context") + case.files("support")}
    if "Kconfig" not in given:
        raise UserError(f"{case.path} has no Kconfig tree. Add context/Kconfig.")
    with TemporaryDirectory() as folder, _without_kconfig_variables():

        def saved(name: str, text: str) -> str:
            Path(folder, name).write_text(text + "\n", encoding="utf-8")
            return str(Path(folder, name))

        try:
            tree = kconfiglib.Kconfig(saved("Kconfig", given["Kconfig"]), warn_to_stderr=False)
        except kconfiglib.KconfigError as error:
            raise UserError(f"The Kconfig of {case.path} does not load. Mend it: {error}") from None
        tree.warn_assign_undef = False
        tree.warn_assign_override = tree.warn_assign_redun = False
        tree.load_config(saved("board_defconfig", given.get("board_defconfig", "")))
        tree.load_config(saved("prj.conf", code), replace=False)
    _refuse_as_zephyr_does(tree, folder)
    return Config(tree)


def _refuse_as_zephyr_does(tree: Any, folder: str) -> None:
    if unknown := [f"CONFIG_{name}" for name, _ in tree.missing_syms]:
        raise build_failure(f"Assignment to undefined symbols: {', '.join(unknown)}", unknown)
    for symbol in tree.unique_defined_syms:
        if symbol.user_value is not None and not any(node.prompt for node in symbol.nodes):
            raise build_failure(f"CONFIG_{symbol.name} has no prompt, so it cannot be assigned.")
        # Ranges and selects are checked only when a value is worked out.
        _ = symbol.str_value
    if tree.warnings:
        warnings = "\n".join(tree.warnings).replace(folder + os.sep, "")
        raise build_failure(re.sub(r" \(defined at [^)]*\)", "", warnings))
