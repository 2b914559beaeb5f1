"""A comparison, field for field as its JSON report has it. Rates are fractions."""

from datetime import datetime
from typing import Literal, get_args

from pydantic import BaseModel

from embedeval_dagster.analysis.differences import CaseCounts, Difference
from embedeval_dagster.analysis.intervals import Conclusion, Tally
from embedeval_dagster.results import Arm

Effect = Literal["helpful", "harmful", "no-effect-fail", "no-effect-pass"]
Quantity = Literal["lift", "gap"]

ARMS: tuple[Arm, ...] = get_args(Arm)
EFFECTS: tuple[Effect, ...] = get_args(Effect)
OVERALL = "OVERALL"


class RunSummary(BaseModel, frozen=True):
    label: Arm
    pack_hash: str | None
    pack_name: str | None = None
    model: str
    n_cases: int
    pass_rate: float | None
    max_attempts: int
    # Read from a tracker of upstream's, which keeps one verdict a case and no answers.
    last_attempt_only: bool = False
    input_tokens: int
    cached_tokens: int = 0
    output_tokens: int
    cost_usd: float | None
    # How much longer its prompts are than the bare arm's, on the same cases.
    input_vs_bare: float | None = None
    answers: int
    errors: int
    ungraded: int
    truncated: int
    pack_name_failures: int = 0
    first_answered_at: datetime | None = None
    last_answered_at: datetime | None = None
    reported_models: tuple[str, ...] = ()


class Rates(BaseModel, frozen=True):
    """Lift and Gap, each as the fields of a Difference."""

    lift: float | None = None
    lift_ci: tuple[float, float] | None = None
    lift_verdict: Conclusion | None = None
    lift_n: int = 0
    lift_reason: str | None = None
    gap: float | None = None
    gap_ci: tuple[float, float] | None = None
    gap_verdict: Conclusion | None = None
    gap_n: int = 0
    gap_reason: str | None = None

    def difference(self, quantity: Quantity) -> Difference:
        parts = {part: getattr(self, f"{quantity}_{part}") for part in _PARTS}
        return Difference(value=getattr(self, quantity), **parts)


_PARTS = ("ci", "verdict", "n", "reason")


def difference_fields(differences: dict[Quantity, Difference]) -> dict[str, object]:
    """The inverse of Rates.difference."""
    fields: dict[str, object] = {}
    for quantity, difference in differences.items():
        fields[quantity] = difference.value
        fields |= {f"{quantity}_{part}": getattr(difference, part) for part in _PARTS}
    return fields


class CategoryComparison(Rates, frozen=True):
    category: str
    n_cases: int
    bare_pass_rate: float | None = None
    team_pass_rate: float | None = None
    expert_pass_rate: float | None = None
    effect_counts: dict[Effect, int]
    text_checked: bool = False

    def rate(self, arm: Arm) -> float | None:
        rate: float | None = getattr(self, f"{arm}_pass_rate")
        return rate


class RuleAdherence(Rates, frozen=True):
    """The share of built answers that keep one house rule."""

    rule: str
    n_cases: int
    bare_rate: float | None = None
    team_rate: float | None = None
    expert_rate: float | None = None

    def rate(self, arm: Arm) -> float | None:
        rate: float | None = getattr(self, f"{arm}_rate")
        return rate


class CaseComparison(BaseModel, frozen=True):
    case_id: str
    category: str
    text_checked: bool = False
    bare_passed: bool | None = None
    team_passed: bool | None = None
    expert_passed: bool | None = None
    bare_attempts: int | None = None
    team_attempts: int | None = None
    expert_attempts: int | None = None
    bare_graded: int | None = None
    team_graded: int | None = None
    expert_graded: int | None = None
    bare_passes: int | None = None
    team_passes: int | None = None
    expert_passes: int | None = None
    bare_to_expert_effect: Effect | None = None
    bare_to_team_effect: Effect | None = None
    bare_to_expert_confirmed: bool | None = None
    bare_to_team_confirmed: bool | None = None
    # What a later run needs in order to be judged against this report.
    case_hashes: dict[Arm, str] = {}
    missing: dict[Arm, int] = {}
    pack_name_failures: dict[Arm, int] = {}

    def tally(self, arm: Arm) -> Tally | None:
        graded = getattr(self, f"{arm}_graded")
        return Tally(getattr(self, f"{arm}_passes"), graded) if graded else None

    def counts(self, arm: Arm) -> CaseCounts | None:
        if arm not in self.case_hashes:
            return None
        doubtful = self.missing.get(arm, 0), self.pack_name_failures.get(arm, 0)
        passes, graded = self.tally(arm) or (0, 0)
        return CaseCounts(self.category, self.case_hashes[arm], passes, graded, *doubtful)

    def effect(self, arm: Arm) -> Effect | None:
        effect: Effect | None = getattr(self, f"bare_to_{arm}_effect", None)
        return effect

    def confirmed(self, arm: Arm) -> bool:
        return bool(getattr(self, f"bare_to_{arm}_confirmed", None))


class BaselineChange(BaseModel, frozen=True):
    """This run's Lift minus a saved report's, on the `n` cases that both graded."""

    report: str
    baseline_lift: float
    lift: float
    change: float
    change_ci: tuple[float, float]
    verdict: Conclusion
    n: int
    summary: str


class Comparison(BaseModel, frozen=True):
    schema_version: int = 1
    model: str
    # False when a provider gave no answer to some attempt.
    complete: bool
    simulated: bool = False
    summary: str
    advice: tuple[str, ...] = ()
    # What a reader must know before trusting the numbers.
    notes: tuple[str, ...] = ()
    runs: tuple[RunSummary, ...]
    per_category: tuple[CategoryComparison, ...]
    overall: CategoryComparison
    per_case: tuple[CaseComparison, ...]
    adherence: tuple[RuleAdherence, ...] = ()
    baseline: BaselineChange | None = None

    def counts(self, arm: Arm) -> dict[str, CaseCounts]:
        return {case.case_id: found for case in self.per_case if (found := case.counts(arm))}

    @property
    def arms(self) -> list[Arm]:
        return [run.label for run in self.runs]

    @property
    def quantities(self) -> list[Quantity]:
        return list(compared_arms(self.arms))


def compared_arms(arms: list[Arm]) -> dict[Quantity, tuple[Arm, Arm]]:
    """Which arm is taken from which, for the quantities that these arms allow."""
    pairs: dict[Quantity, tuple[Arm, Arm]] = {}
    if "team" in arms:
        pairs["lift"] = ("bare", "team")
    if "expert" in arms:
        pairs["gap"] = ("team" if "team" in arms else "bare", "expert")
    return pairs
