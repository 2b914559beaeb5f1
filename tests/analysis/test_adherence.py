import polars as pl
import pytest
from support.arms import alike, arm

from embedeval_dagster.analysis.comparison import compare
from embedeval_dagster.grading.verdict import CodeFacts
from embedeval_dagster.house_rules import HouseRules

CLEAN = CodeFacts(
    calls=(), floating_point=False, recursion=False, ram_bytes=8, flash_bytes=8, stack_bytes=8
)
RULES = HouseRules(
    forbidden_calls=("malloc", "free"),
    wrappers={"log_line": ("printf", "puts")},
    no_floating_point=True,
    no_recursion=True,
    max_stack_bytes=8,
    max_ram_bytes=8,
    max_flash_bytes=8,
)


@pytest.mark.parametrize(
    ("fact", "rule"),
    [
        ({"calls": ("k_free", "log_line", "malloc")}, "no malloc()"),
        ({"calls": ("puts",)}, "log_line instead of printf/puts"),
        ({"floating_point": True}, "no floating point"),
        ({"recursion": True}, "no recursion"),
        ({"stack_bytes": 9}, "stack at most 8 B"),
        ({"ram_bytes": 9}, "RAM at most 8 B"),
        ({"flash_bytes": 9}, "flash at most 8 B"),
    ],
)
def test_each_rule_is_judged_alone_and_apart_from_the_pass_rate(fact, rule):
    arms = {
        "bare": arm(alike(6, "P"), facts=CLEAN.model_copy(update=fact)),
        "team": arm(alike(6, "F"), "t", facts=CLEAN),
    }
    found = compare(arms, RULES)
    changed = [
        (r.rule, r.bare_rate, r.team_rate, r.lift_verdict) for r in found.adherence if r.lift
    ]
    assert changed == [(rule, 0, 1, "better")]
    assert found.overall == compare(arms).overall
    assert found.summary.endswith(f"house rules are kept better with it: {rule}.")


def test_answers_that_did_not_build_neither_keep_nor_break_a_rule():
    floats = CLEAN.model_copy(update={"floating_point": True})
    configuration = arm(alike(20, "P", "kconfig"))
    bare = arm(alike(8, "P"), facts=CLEAN), arm(alike(8, "PP"), facts=floats), configuration
    team = arm(alike(8, "P"), facts=CLEAN), arm(alike(8, "NN")), configuration
    arms = {"bare": pl.concat(bare), "team": pl.concat(team)}
    (rule,) = compare(arms, HouseRules(no_floating_point=True)).adherence
    assert (rule.n_cases, rule.team_rate) == (8, 1)
    assert rule.lift_ci[0] > 0
    assert rule.lift_verdict == "inconclusive"
    assert "missing answers count as failures" in rule.lift_reason
