"""The report of `context-diagnose`."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from embedeval_dagster.analysis.diagnosis import Diagnosis, Shortfall
from embedeval_dagster.analysis.wording import percent, some_of, with_interval
from embedeval_dagster.plurals import counted
from embedeval_dagster.reports.comparison import model_label
from embedeval_dagster.reports.document import Block, Bullets, Heading, Paragraph, Table

TOP = 5

Kind = TypeVar("Kind", bound=Shortfall)


def diagnosis_blocks(diagnosis: Diagnosis, everything: bool = False) -> Iterator[Block]:
    factors = leading(diagnosis.factors, everything)
    unmapped = leading(diagnosis.unmapped_by_category, everything)
    yield Heading(f"What the team pack lacks: {model_label(diagnosis.model, diagnosis.simulated)}")
    if factors:
        yield _table("Factor", [f"{f.factor} {f.name}" for f in factors], factors)
    if unmapped:
        yield _table("Category (no factor)", [kind.category for kind in unmapped], unmapped)
    if factors or unmapped:
        hidden = len(diagnosis.factors + diagnosis.unmapped_by_category) - len(factors + unmapped)
        yield Paragraph(
            "Team, Expert: answers that fail this way, on the cases where any did. "
            "* beyond noise, allowing for how many were looked at; the rest are only leads."
            + f" --verbose lists {hidden} more."
            * bool(hidden),
            "quiet",
        )
    for factor in factors:
        yield Heading(f"{'Add' if factor.confirmed else 'Lead'}: {factor.factor} {factor.name}")
        yield Bullets([f"Principle: {factor.principle}", *_evidence(factor)])
    for kind in unmapped:
        yield Heading(f"{kind.category}: failures with no known factor")
        yield Bullets([f"Checks: {some_of(list(kind.team_failed_checks))}", *_evidence(kind)])
    if diagnosis.per_category:
        yield Table(
            ["Group", "Team fails", "Expert fails", "Adds to Gap [95%]"],
            [
                [
                    f"{group.category} {group.category_title}",
                    percent(group.team_failure_rate),
                    percent(group.expert_failure_rate),
                    with_interval(group.difference) + " needs coverage" * group.needs_coverage,
                ]
                for group in diagnosis.per_category
            ],
            left=(0, 3),
        )
    if diagnosis.notes:
        yield Bullets(diagnosis.notes)
    yield Paragraph(diagnosis_summary(diagnosis), "strong")


def leading(kinds: Sequence[Kind], everything: bool = False) -> list[Kind]:
    """All that are confirmed, and the best leads, where the expert pack halves the failures."""
    return [
        kind
        for rank, kind in enumerate(kinds)
        if everything or kind.confirmed or (rank < TOP and _halved(kind))
    ]


def _halved(kind: Shortfall) -> bool:
    expert = kind.expert_failed_occurrences / kind.expert_graded
    return 2 * expert <= kind.team_failed_occurrences / kind.team_graded


def diagnosis_summary(diagnosis: Diagnosis) -> str:
    gap = diagnosis.gap
    sentence = f"Gap is {with_interval(gap)} on {counted(gap.n, 'case')}. "
    if confirmed := [factor for factor in diagnosis.factors if factor.confirmed]:
        names = some_of([factor.factor for factor in confirmed])
        return sentence + f"The expert pack prevents failures on {names}: add that to the team's."
    if not diagnosis.per_category:
        return sentence + "Text checks name no factor, so there is no principle to suggest."
    if groups := [group.category_title for group in diagnosis.per_category if group.needs_coverage]:
        return (
            sentence + f"No single factor is beyond noise, but whole groups are: {some_of(groups)}."
        )
    if diagnosis.factors:
        return sentence + "No single factor is beyond noise; more attempts or cases may show one."
    return sentence + "On no factor does the expert pack do better than the team's."


def _table(head: str, names: Sequence[str], kinds: Sequence[Shortfall]) -> Table:
    return Table(
        [head, "Team", "Expert", "Adds to Gap [95%]"],
        [
            [
                name,
                f"{kind.team_failed_occurrences}/{kind.team_graded}",
                f"{kind.expert_failed_occurrences}/{kind.expert_graded}",
                with_interval(kind.difference, 1) + "*" * kind.confirmed,
            ]
            for name, kind in zip(names, kinds, strict=True)
        ],
        left=(0, 3),
    )


def _evidence(kind: Shortfall) -> list[str]:
    return [
        f"Cases: {some_of(list(kind.cases))}",
        *[f"Seen in {kind.example}"] * bool(kind.example),
    ]
