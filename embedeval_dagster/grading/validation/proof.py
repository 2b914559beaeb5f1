"""Grade a case's samples, and say where the case misjudges one or is incomplete."""

import os
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from embedeval_dagster.cases.model import Case
from embedeval_dagster.errors import UserError
from embedeval_dagster.grading.checks import checks_of
from embedeval_dagster.grading.grader import NO_TEAM_BUILD, grade, prepare
from embedeval_dagster.grading.pool import grading_pool
from embedeval_dagster.grading.validation.samples import Sample, controls, rewrite, written_samples
from embedeval_dagster.grading.verdict import Verdict
from embedeval_dagster.house_rules import TeamBuild

FEWEST_SAMPLES = 2


@dataclass(frozen=True)
class Grading:
    sample: Sample
    verdict: Verdict
    cpu_seconds: float

    @property
    def missed(self) -> bool:
        return not self.sample.is_met_by(self.verdict)


@dataclass(frozen=True)
class Proof:
    case: Case
    # What is wrong with the folder itself.
    problems: list[str]
    gradings: list[Grading]

    @property
    def holds(self) -> bool:
        return not self.problems and not any(grading.missed for grading in self.gradings)


def prove_all(
    cases: Sequence[Case], factor_ids: frozenset[str], build: TeamBuild = NO_TEAM_BUILD
) -> Iterator[Proof]:
    """The cases' proofs, in order, as they finish."""
    prepare(cases)
    prove_one = partial(prove, factor_ids=factor_ids, build=build)
    if len(cases) == 1:
        yield prove_one(cases[0])
        return
    with grading_pool() as pool:
        yield from pool.map(prove_one, cases)


def prove(case: Case, factor_ids: frozenset[str], build: TeamBuild = NO_TEAM_BUILD) -> Proof:
    try:
        if case.text_checked:
            # Such a case claims only that its reference passes.
            gradings = [_graded(case, sample, build) for sample in written_samples(case)]
            return Proof(case, [] if gradings else ["reference/ holds no answer."], gradings)
        problems = [*_sample_problems(case), *_factor_problems(case, factor_ids)]
        return Proof(case, problems, list(_gradings(case, build)))
    except UserError as error:
        return Proof(case, [str(error)], [])


def _sample_problems(case: Case) -> Iterator[str]:
    for folder in ("reference", "faulty"):
        if (count := len(case.files(folder))) < FEWEST_SAMPLES:
            yield f"{folder}/ needs at least {FEWEST_SAMPLES} answers and has {count}."
    files = {file.name for file in case.files("faulty")}
    for name in sorted(files - case.faulty.keys()):
        yield f"faulty/{name} needs the check that it must fail, under `faulty` in metadata.yaml."
    for name in sorted(case.faulty.keys() - files):
        yield f"metadata.yaml names faulty/{name}, which does not exist."


def _factor_problems(case: Case, factor_ids: frozenset[str]) -> Iterator[str]:
    checked = {check.factor for check in checks_of(case)}
    for factor in sorted({*case.factors, *checked} - factor_ids):
        yield f"There is no factor {factor}. Take an id from FAILURE-FACTORS.md."
    if unlisted := sorted(checked - set(case.factors)):
        yield f"Checks test {', '.join(unlisted)}. Add that to `factors` in metadata.yaml."


def _gradings(case: Case, build: TeamBuild) -> Iterator[Grading]:
    written = [_graded(case, sample, build) for sample in written_samples(case)]
    yield from written
    # Whatever is made from a reference that fails would only repeat its miss.
    right = [g.sample for g in written if g.sample.outcome == "pass" and not g.missed]
    if right:
        yield from (_graded(case, control, build) for control in controls(case, right[0]))
    for reference in right:
        together = _graded(case, rewrite(case, reference), build)
        apart = [_graded(case, part, build) for part in together.sample.parts if together.missed]
        yield from [grading for grading in apart if grading.missed] or [together]


def _graded(case: Case, sample: Sample, build: TeamBuild) -> Grading:
    start = _cpu_seconds()
    verdict = grade(case, sample.code, build)
    return Grading(sample, verdict, _cpu_seconds() - start)


def _cpu_seconds() -> float:
    """This process and the compilers that it has waited for."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system
