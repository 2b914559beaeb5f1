"""How often answers keep a team's house rules. It stands beside the pass rate, never in it."""

from collections.abc import Mapping

import polars as pl

from embedeval_dagster.analysis.differences import count_cases, difference, pass_rate
from embedeval_dagster.analysis.records import RuleAdherence, compared_arms, difference_fields
from embedeval_dagster.house_rules import HouseRules
from embedeval_dagster.results import Arm

_FACTS = pl.col("facts").struct


def rule_tests(rules: HouseRules) -> dict[str, pl.Expr]:
    """Each rule's name, and whether a result's facts keep it (null when it has no facts)."""
    tests = {f"no {call}()": _calls_none_of((call,)) for call in rules.forbidden_calls}
    for wrapper, calls in rules.wrappers.items():
        tests[f"{wrapper} instead of {'/'.join(calls)}"] = _calls_none_of(calls)
    if rules.no_floating_point:
        tests["no floating point"] = ~_FACTS["floating_point"]
    if rules.no_recursion:
        tests["no recursion"] = ~_FACTS["recursion"]
    for name, fact, limit in (
        ("stack", "stack_bytes", rules.max_stack_bytes),
        ("RAM", "ram_bytes", rules.max_ram_bytes),
        ("flash", "flash_bytes", rules.max_flash_bytes),
    ):
        if limit is not None:
            tests[f"{name} at most {limit} B"] = _FACTS[fact] <= limit
    return tests


def judged_by_rule(results: pl.DataFrame, kept: pl.Expr) -> pl.DataFrame:
    """The same rows with the rule as their outcome, so that any analysis of passes applies.

    An answer that did not build shows nothing, and is `ungraded`.
    """
    return results.with_columns(
        outcome=pl.when(pl.col("outcome") == "error")
        .then(pl.lit("error"))
        .when(kept)
        .then(pl.lit("pass"))
        .when(~kept)
        .then(pl.lit("fail"))
        .otherwise(pl.lit("ungraded")),
        pack_names=pl.col("pack_names").list.head(0),
    )


def built_cases(*arms: pl.DataFrame) -> list[str]:
    """The cases that rules apply to. Configuration and text-checked cases never have facts."""
    built = (arm.filter(_FACTS["ram_bytes"].is_not_null())["case_id"] for arm in arms)
    return sorted({case_id for ids in built for case_id in ids})


def adherence(arms: Mapping[Arm, pl.DataFrame], rules: HouseRules) -> list[RuleAdherence]:
    tests = rule_tests(rules)
    if not tests:
        return []
    cases = built_cases(*arms.values())
    arms = {arm: rows.filter(pl.col("case_id").is_in(cases)) for arm, rows in arms.items()}
    # The rules are the team's, so the expert pack is compared only in the team's absence.
    quantity, (before, after) = next(iter(compared_arms(list(arms)).items()))
    judged = {
        rule: {arm: count_cases(judged_by_rule(rows, kept)) for arm, rows in arms.items()}
        for rule, kept in tests.items()
    }
    # A rule that neither arm ever broke cannot raise a false alarm, so it costs no power.
    looks = sum(
        any(case.passes < case.graded for arm in (before, after) for case in counts[arm].values())
        for counts in judged.values()
    )
    found = []
    for rule, counts in judged.items():
        change = difference(counts[before], counts[after], max(looks, 1))
        fields = difference_fields({quantity: change})
        fields |= {f"{arm}_rate": pass_rate(counts[arm].values()) for arm in arms}
        found.append(RuleAdherence.model_validate(fields | {"rule": rule, "n_cases": len(cases)}))
    return found


def _calls_none_of(names: tuple[str, ...]) -> pl.Expr:
    return ~_FACTS["calls"].list.eval(pl.element().is_in(list(names))).list.any()
