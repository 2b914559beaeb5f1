"""Did an edit to the pack hurt? Calls go where they can still change the answer.

Which trials are asked depends on results alone, never on what is stored, so a second run asks
the same ones and pays nothing. docs/ci.md gives the design and its simulated error rates.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil

import polars as pl

from embedeval_dagster.analysis.adherence import built_cases, judged_by_rule, rule_tests
from embedeval_dagster.analysis.differences import Pair, count_cases, pair_cases
from embedeval_dagster.analysis.retest import (
    CLEAR_FALL,
    ROUNDS,
    Arms,
    Evidence,
    Retest,
    fall,
    most_retests,
    steepest,
)
from embedeval_dagster.cases.model import Case
from embedeval_dagster.house_rules import HouseRules
from embedeval_dagster.results import Sampler, Trial

# The 5% chance of a false alarm is shared: 3.5% for the pass rate, and 0.5% each for the rules,
# the suspects as a group and the suspects one by one. The first two are tested after each of up
# to three passes, at the level that comes to their share in all (Pocock's boundary).
OVERALL_ALPHA = 0.0175
RULES_ALPHA = 0.002
SUSPECTS_ALPHA = 0.005
CASE_ALPHA = 0.005
# The p-value at which the passes so far lean enough towards a fall to earn a second, and a third.
WORTH_ANOTHER_PASS = (0.3, 0.1)
TOLERATED_ERRORS = 0.1


@dataclass(frozen=True)
class Check:
    """One test for a fall, at its share of the false alarms."""

    evidence: Evidence
    alpha: float

    @property
    def fell(self) -> bool:
        return self.evidence.weakest <= self.alpha

    @property
    def in_doubt(self) -> bool:
        """Whether it fell depends on how the doubtful answers are counted."""
        return self.evidence.strongest <= self.alpha < self.evidence.weakest


class Pass:
    """All cases in both arms, with the attempts of the passes before it."""

    def __init__(self, arms: tuple[pl.DataFrame, pl.DataFrame], rules: HouseRules) -> None:
        self.results = pl.concat(arms)
        self.pairs = pair_cases(*map(count_cases, arms))
        self.overall = Check(Evidence.of_fall(list(self.pairs.values())), OVERALL_ALPHA)
        self.rule_pairs: dict[str, dict[str, Pair]] = {}
        if tests := rule_tests(rules):
            built = [arm.filter(pl.col("case_id").is_in(built_cases(*arms))) for arm in arms]
            self.rule_pairs = {
                rule: pair_cases(*(count_cases(judged_by_rule(arm, kept)) for arm in built))
                for rule, kept in tests.items()
            }
        # A rule that no answer broke cannot raise an alarm, so it costs the others no power.
        broken = {
            rule: list(pairs.values())
            for rule, pairs in self.rule_pairs.items()
            if any(arm.passes < arm.graded for pair in pairs.values() for arm in pair)
        }
        self.rules = {
            rule: Check(Evidence.of_fall(pairs).one_of(len(broken)), RULES_ALPHA)
            for rule, pairs in broken.items()
        }

    @property
    def checks(self) -> list[Check]:
        return [self.overall, *self.rules.values()]

    @property
    def failed_calls(self) -> pl.DataFrame:
        return self.results.filter(outcome="error")

    @property
    def troubled(self) -> bool:
        """The provider is failing, or a cap is reached, so more calls would be wasted."""
        return self.failed_calls.height > TOLERATED_ERRORS * self.results.height


@dataclass
class Findings:
    last_pass: Pass
    retest: Retest
    # The suspects as a group, and then each alone.
    retest_checks: list[Check] = field(default_factory=list)
    recheck_errors: int = 0

    @property
    def checks(self) -> list[Check]:
        return [*self.last_pass.checks, *self.retest_checks]

    @property
    def regression(self) -> bool:
        return any(check.fell for check in self.checks)

    @property
    def errors(self) -> int:
        return self.last_pass.failed_calls.height + self.recheck_errors + self.retest.errors


@dataclass(frozen=True)
class Gate:
    arms: Arms
    cases: Sequence[Case]
    # On the base, and on the edit in the first pass.
    attempts: tuple[int, int]
    rules: HouseRules = field(default_factory=HouseRules)
    # False when the model cannot give attempts beyond those of the first pass.
    fresh: bool = True

    def first_trials(self) -> list[Trial]:
        return self.arms.trials(self.cases, self.attempts)

    def most_follow_ups(self) -> list[Trial]:
        """As many trials as can follow the first pass, for the plan."""
        if not self.fresh:
            return []
        edit = self.attempts[1]
        most = (1 + len(WORTH_ANOTHER_PASS)) * edit
        passes = [t for t in self.arms.trials(self.cases, (0, most)) if t.attempt > edit]
        rechecks = self.arms.trials(self.cases, (0, 1), "planned recheck")
        return [*passes, *rechecks, *most_retests(self.arms, self.cases)]

    def run(self, sample: Sampler) -> Findings:
        found = Findings(self._pass(sample, 1), Retest(self.arms, []))
        if not self.fresh or found.last_pass.troubled:
            return found
        self._retest_suspects(found, sample)
        for number, lean in enumerate(WORTH_ANOTHER_PASS, 2):
            leaning = any(check.evidence.strongest <= lean for check in found.last_pass.checks)
            if found.regression or found.last_pass.troubled or not leaning:
                break
            found.last_pass = self._pass(sample, number)
        return found

    def _pass(self, sample: Sampler, number: int) -> Pass:
        """Every case is asked, whatever its result so far, so these attempts are measured ones."""
        base, edit = self.attempts
        return Pass(self.arms.ask(sample, self.cases, (base, number * edit)), self.rules)

    def _retest_suspects(self, found: Findings, sample: Sampler) -> None:
        pairs = found.last_pass.pairs
        unanswered = set(found.last_pass.failed_calls["case_id"])
        flipped = [
            case
            for case in self.cases
            if case.id not in unanswered and fall(pairs[case.id]) > CLEAR_FALL
        ]
        if not flipped:
            return
        # One more attempt clears most flips by chance, at a sixth of a retest's price.
        _, recheck = self.arms.ask(sample, flipped, (0, 1), self.arms.series("recheck"))
        found.recheck_errors = recheck.filter(outcome="error").height
        again = recheck.filter(pl.col("outcome").is_in(["fail", "ungraded"]))["case_id"]
        retest = Retest(self.arms, steepest({key: pairs[key] for key in again}, self.cases))
        found.retest = retest
        group: list[Check] = []
        for attempts in retest.rounds(sample, CASE_ALPHA):
            group = group or [Check(Evidence.of_fall(list(retest.pairs.values())), SUSPECTS_ALPHA)]
            each = [Check(evidence, CASE_ALPHA) for evidence in retest.evidence().values()]
            found.retest_checks = group + each
            # After an alarm, one more round is enough to name the cases.
            if found.last_pass.overall.fell or (found.regression and attempts > min(ROUNDS)):
                break


def first_pass_attempts(base_attempts: int) -> int:
    """The base serves every edit, so it gets three times the attempts."""
    return ceil(base_attempts / 3)
