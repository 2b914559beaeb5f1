"""The report of `harmful-inspect`."""

from collections.abc import Iterator, Sequence

from embedeval_dagster.analysis.harmful import HarmfulCase
from embedeval_dagster.analysis.records import Comparison
from embedeval_dagster.plurals import counted
from embedeval_dagster.reports.comparison import model_label
from embedeval_dagster.reports.document import Block, Bullets, Code, Heading, Paragraph, Table

SHORT_DIFF_LINES = 40


def harmful_blocks(
    comparison: Comparison, cases: Sequence[HarmfulCase], whole_diffs: bool = False
) -> Iterator[Block]:
    yield Heading(f"Harmful cases: {model_label(comparison.model, comparison.simulated)}")
    for case in cases:
        yield from _case_blocks(case, whole_diffs)
    if cases:
        yield Heading("Summary")
        yield Table(
            ["Case", "Pack", "Bare", "With it", "Reading", "Confirmed"],
            [
                [
                    case.case_id,
                    case.arm,
                    f"{case.bare_passes}/{case.bare_graded}",
                    f"{case.pack_passes}/{case.pack_graded}",
                    case.classification,
                    "yes" if case.confirmed else "no",
                ]
                for case in cases
            ],
            left=(0, 1, 4, 5),
        )
    if comparison.notes:
        yield Bullets(comparison.notes)
    yield Paragraph(" ".join(_totals(comparison, cases)), "strong")


def _totals(comparison: Comparison, cases: Sequence[HarmfulCase]) -> Iterator[str]:
    for arm in comparison.arms[1:]:
        compared = sum(case.effect(arm) is not None for case in comparison.per_case)
        own = [case for case in cases if case.arm == arm]
        yield (
            f"With the {arm} pack, {len(own)} of {counted(compared, 'case')} went from pass to fail"
            + (f"; {sum(case.confirmed for case in own)} confirmed." if own else ".")
        )


def _case_blocks(case: HarmfulCase, whole_diff: bool) -> Iterator[Block]:
    kind = case.classification + " (text-checked)" * case.text_checked
    yield Heading(f"{case.case_id}, {case.arm} pack: {kind}")
    layer = None if case.failed_at_layer is None else f"layer {case.failed_at_layer}"
    where = ", ".join(filter(None, [layer, case.factor and f"factor {case.factor}"]))
    yield Bullets(
        [
            f"Failed: {', '.join(case.failed_checks) or 'no named check'}"
            + f" ({where})" * bool(where),
            *[f"Seen: {case.detail}"] * bool(case.detail),
            f"Why: {case.reasoning}",
            f"Next: {case.inspect_hint}",
        ]
    )
    if case.diff:
        lines = case.diff.split("\n")
        hidden = 0 if whole_diff else max(0, len(lines) - SHORT_DIFF_LINES)
        yield Code("\n".join(lines[: len(lines) - hidden]), "diff")
        if hidden:
            yield Paragraph(f"--verbose shows {counted(hidden, 'more line')}.", "quiet")
