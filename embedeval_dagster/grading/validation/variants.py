"""What validation needs to know about a language: how to break an answer, and how to restyle it."""

from collections.abc import Callable
from dataclasses import dataclass

from embedeval_dagster.cases.model import Case


@dataclass(frozen=True)
class Variants:
    # A right answer -> wrong ones, by name.
    controls: Callable[[str], dict[str, str]]
    # By name, edits that keep an answer's meaning. They can be applied one after another.
    rewrites: dict[str, Callable[[str, Case], str]]


def commented_out(code: str, marker: str) -> str:
    return "".join(f"{marker} {line}\n" for line in code.splitlines())
