"""The answers that a case is tried with, and the verdict that each must get."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from embedeval_dagster.cases.model import Case
from embedeval_dagster.grading.validation.c_variants import C_VARIANTS
from embedeval_dagster.grading.validation.configuration_variants import CONFIGURATION_VARIANTS
from embedeval_dagster.grading.verdict import Verdict
from embedeval_dagster.text import read_text


@dataclass(frozen=True)
class Sample:
    name: str
    code: str
    outcome: Literal["pass", "fail"]
    # The check that it must fail, when not any will do.
    check: str | None = None
    # Tried only when this sample misses, to tell which of its edits was the cause.
    parts: tuple["Sample", ...] = ()

    def is_met_by(self, verdict: Verdict) -> bool:
        return verdict.outcome == self.outcome and self.check in (None, *verdict.failed_checks)


def written_samples(case: Case) -> Iterator[Sample]:
    for file in case.files("reference"):
        yield Sample(f"reference/{file.name}", read_text(file), "pass")
    for file in case.files("faulty"):
        yield Sample(f"faulty/{file.name}", read_text(file), "fail", case.faulty.get(file.name))


def controls(case: Case, reference: Sample) -> list[Sample]:
    variants = CONFIGURATION_VARIANTS.get(case.platform, C_VARIANTS)
    wrong = {"empty": ""} | variants.controls(reference.code)
    # Stubs of functions that return nothing are all one text.
    distinct = {code: name for name, code in reversed(wrong.items())}
    return [Sample(f"control: {name}", code, "fail") for code, name in reversed(distinct.items())]


def rewrite(case: Case, reference: Sample) -> Sample:
    """All the rewrites at once, which takes one grading instead of three."""
    edits = CONFIGURATION_VARIANTS.get(case.platform, C_VARIANTS).rewrites
    code = reference.code
    for edit in edits.values():
        code = edit(code, case)
    parts = tuple(
        Sample(f"{reference.name}, {name}", edit(reference.code, case), "pass")
        for name, edit in edits.items()
    )
    return Sample(f"{reference.name}, rewritten", code, "pass", parts=parts)
