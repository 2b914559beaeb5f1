"""Resolve a configuration answer, then put the case's checks to the result."""

from collections.abc import Callable

from embedeval_dagster.cases.model import Case
from embedeval_dagster.grading.checks import Unmet, checks_of
from embedeval_dagster.grading.configuration.bitbake.recipe import load_recipe
from embedeval_dagster.grading.configuration.kconfig import resolve_fragment
from embedeval_dagster.grading.configuration.overlay import apply_overlay
from embedeval_dagster.grading.verdict import Failure, Ungraded, Verdict

LONGEST_ANSWER = 64_000
_RESOLVERS: dict[str, Callable[[Case, str], object]] = {
    "kconfig": resolve_fragment,
    "devicetree": apply_overlay,
    "yocto": load_recipe,
}


def grade_configuration(case: Case, code: str) -> Verdict:
    """Raises Failure for an answer that does not build, and Ungraded at a limit of ours."""
    if len(code) > LONGEST_ANSWER:
        raise Ungraded(f"The answer is over the limit of {LONGEST_ANSWER:,} characters.")
    resolved = _RESOLVERS[case.platform](case, code.encode(errors="replace").decode())
    for check in checks_of(case):
        try:
            check.body(resolved)
        except Unmet as unmet:
            return Failure(check.name, check.factor, str(unmet), check.layer).verdict()
    return Verdict(outcome="pass")
