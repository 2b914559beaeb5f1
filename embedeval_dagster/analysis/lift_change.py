"""How Lift moved between two measurements."""

from typing import NamedTuple

from embedeval_dagster.analysis.differences import Counts, Difference, judge_contrast


class LiftCounts(NamedTuple):
    bare: Counts
    team: Counts


def shared_cases(before: LiftCounts, after: LiftCounts) -> list[str]:
    """The cases that all four arms were asked, with one content."""
    arms = (*before, *after)
    shared = (case_id for case_id in after.team if all(case_id in arm for arm in arms))
    return [case_id for case_id in shared if len({arm[case_id].case_hash for arm in arms}) == 1]


def lift_change(before: LiftCounts, after: LiftCounts) -> Difference:
    """The later Lift minus the earlier."""
    cases = [[arm[case_id] for arm in (*before, *after)] for case_id in shared_cases(before, after)]
    graded = [case for case in cases if all(arm.graded for arm in case)]
    if not graded:
        return Difference(verdict="inconclusive", reason="no case was graded unchanged in both")
    if all(old_bare == bare for old_bare, _, bare, _ in cases):
        # The same stored bare answers cancel, and their noise with them.
        return judge_contrast([(old, new) for bare, old, _, new in cases if bare.graded])
    return judge_contrast(cases, signs=(1, -1, -1, 1))
