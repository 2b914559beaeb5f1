"""A scenario is a module of named checks. This is how they are declared and found."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from embedeval_dagster.cases.model import Case
from embedeval_dagster.errors import UserError
from embedeval_dagster.grading.verdict import Layer
from embedeval_dagster.text import read_text


@dataclass(frozen=True)
class Check:
    name: str
    factor: str
    layer: Layer
    body: Callable[[Any], None]


class Unmet(Exception):
    """An expectation did not hold. The check that was running gives it a name and a factor."""


def check(factor: str) -> Callable[[Callable[[Any], None]], Check]:
    """Declare a check of the ordinary path, named after its function."""
    return lambda body: Check(body.__name__, factor, Layer.RUN, body)


def stress(factor: str) -> Callable[[Callable[[Any], None]], Check]:
    """Declare a check under interrupts, faults or time."""
    return lambda body: Check(body.__name__, factor, Layer.STRESS, body)


def expect(condition: object, otherwise: str) -> None:
    """Fail the running check unless the condition holds. Say what happened, as to its author."""
    if not condition:
        raise Unmet(otherwise)


def expect_equal(actual: object, wanted: object, what: str) -> None:
    if actual != wanted:
        raise Unmet(f"{what} is {actual!r:.200}, expected {wanted!r:.200}")


@cache
def _execute(path: Path, content_hash: str) -> ModuleType:
    # The hash is part of the cache key, so a long-lived worker sees an edited scenario.
    module = ModuleType(f"scenario_{content_hash}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    try:
        exec(compile(read_text(path), path, "exec"), vars(module))
    except Exception as error:
        raise UserError(f"{path} does not load: {error!r}. Mend the scenario.") from error
    return module


def load_scenario(case: Case) -> ModuleType:
    return _execute(case.path / "scenario.py", case.content_hash)


def checks_of(case: Case) -> list[Check]:
    """The case's checks: the ordinary path first, then in the order written."""
    found = [value for value in vars(load_scenario(case)).values() if isinstance(value, Check)]
    if not found:
        raise UserError(f"{case.path / 'scenario.py'} has no check. Add one with @check.")
    return sorted(found, key=lambda found_check: found_check.layer)
