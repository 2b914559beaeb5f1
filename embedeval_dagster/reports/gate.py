"""The report of `gate`."""

from collections.abc import Iterator

from embedeval_dagster.analysis.gate_report import GateReport, RateChange
from embedeval_dagster.analysis.wording import percent, some_of, with_interval
from embedeval_dagster.plurals import counted
from embedeval_dagster.reports.comparison import model_label
from embedeval_dagster.reports.document import Block, Bullets, Heading, Paragraph, Table
from embedeval_dagster.settings import MOCK

# A pull request's comment has a size limit. The JSON holds everything.
SUSPECTS_SHOWN = 20
DETAIL_LENGTH = 200


def gate_blocks(report: GateReport) -> Iterator[Block]:
    yield Heading(f"Context gate: {report.outcome}")
    yield Paragraph(report.summary, "strong")
    if report.overall is None or report.model is None:
        return
    broken = [rule for rule in report.rules if {rule.base_rate, rule.new_rate} - {1, None}]
    yield Table(
        ["", "n", "Base", "Edit", "Change [95%]", ""],
        [_row(rate) for rate in (report.overall, *broken)],
        left=(0, 5),
    )
    if kept := sum(rule.n > 0 for rule in report.rules) - len(broken):
        yield Paragraph(f"No answer broke {counted(kept, 'other house rule')}.", "quiet")
    if fallen := [rule for rule in report.rules if rule.fell and rule.cases]:
        yield Bullets([f'Now break "{rule.name}": {some_of(list(rule.cases))}.' for rule in fallen])
    yield from _suspects(report)
    if report.notes:
        yield Bullets(report.notes)
    model = model_label(report.model, report.model == MOCK)
    yield Paragraph(
        f"{model}; {report.pack_hash or 'no pack'} against {report.base} "
        f"({report.base_hash or 'no pack'}).",
        "quiet",
    )


def _row(rate: RateChange) -> list[str]:
    rates = [percent(rate.base_rate), percent(rate.new_rate)]
    return [rate.name, str(rate.n), *rates, with_interval(rate.difference), "fell" * rate.fell]


def _suspects(report: GateReport) -> Iterator[Block]:
    suspects = [suspect for suspect in report.suspects if suspect.standing != "cleared"]
    shown = suspects[:SUSPECTS_SHOWN]
    if shown:
        yield Table(
            ["Case", "Base", "Edit", "Standing"],
            [
                [s.case_id, "{}/{}".format(*s.base), "{}/{}".format(*s.new), s.standing]
                for s in shown
            ],
            left=(0, 3),
        )
        yield Paragraph(
            "Passes on the retests, where a case had any. Only a confirmed case fell beyond "
            "noise by itself."
            + f" --output-json lists {len(suspects) - len(shown)} more."
            * (suspects != shown),
            "quiet",
        )
    if seen := [s for s in shown if s.detail and report.outcome == "regression"]:
        yield Bullets(
            [
                f"{s.case_id}{f' ({s.factor})' * bool(s.factor)}: {s.detail[:DETAIL_LENGTH]}"
                for s in seen
            ]
        )
    if cleared := [s.case_id for s in report.suspects if s.standing == "cleared"]:
        yield Paragraph(f"Suspected, but not clearly down on retests: {some_of(cleared)}.", "quiet")
