"""The history of a pack, as blocks."""

from collections.abc import Iterator, Sequence

from embedeval_dagster.analysis.history import EffectChange, Entry, History
from embedeval_dagster.analysis.wording import NOTHING, points, text_checked_note, with_interval
from embedeval_dagster.plurals import counted
from embedeval_dagster.providers.mock import short_label
from embedeval_dagster.reports.document import Block, Heading, Paragraph, Table


def history_blocks(history: History) -> Iterator[Block]:
    model = short_label(history.model)
    yield Heading(f"{history.pack_name} with {model}, on {history.selection}")
    yield _lift_table(history.entries)
    yield Paragraph(" ".join(_notes(history)), "quiet")
    if len(history.entries) < 2:
        return
    if history.helpful_now_harmful:
        yield Paragraph("Cases that were helpful and are now harmful:", "strong")
        yield _changes_table(history.helpful_now_harmful)
    else:
        yield Paragraph("No case that was helpful is now harmful.")
    previous = history.entries[-2].label
    if not history.changed_cases:
        yield Paragraph(f"No case's effect changed since {previous}.")
        return
    yield Paragraph(f"Cases whose effect changed since {previous}:")
    yield _changes_table(history.changed_cases)
    if not all(change.confirmed for change in history.changed_cases):
        yield Paragraph(
            "Only a change marked * is beyond noise. `embedeval gate` retests the others.", "quiet"
        )


def _lift_table(entries: Sequence[Entry]) -> Table:
    header = ["Commit", "Date", "n", "Lift [95%]", "Gap", "Change [95%]", ""]
    rows = [
        [
            entry.label,
            f"{entry.seen_at:%Y-%m-%d}",
            str(entry.cases),
            with_interval(entry.lift),
            NOTHING if entry.gap is None else f"{points(entry.gap)}pp",
            with_interval(entry.change) if entry.change else NOTHING,
            _remark(entry),
        ]
        for entry in entries
    ]
    kept = (0, 2, 3, 5, 6)
    narrow = Table([header[n] for n in kept], [[row[n] for n in kept] for row in rows], (0, 4))
    return Table(header, rows, left=(0, 1, 6), narrower=[[narrow]])


def _remark(entry: Entry) -> str:
    if not entry.complete:
        return "incomplete"
    verdict = entry.change.verdict if entry.change else None
    return verdict if verdict in ("better", "worse") else ""


def _notes(history: History) -> Iterator[str]:
    yield "Change is in the Lift, from the row above, on the cases that are the same in both."
    if any(entry.commit is None for entry in history.entries):
        yield "A draft is text that no commit holds, named by its hash."
    if count := history.text_checked_cases:
        yield text_checked_note(count)
    if history.left_out:
        yield (
            f"Left out: {counted(history.left_out, 'measurement')} on other cases or under other "
            "settings. The flags that chose those cases choose them here too."
        )


def _changes_table(changes: Sequence[EffectChange]) -> Table:
    rows = [
        [
            change.case_id,
            change.since,
            change.before,
            change.now,
            "{}/{} to {}/{}".format(*change.passes_before, *change.passes_now)
            + "*" * change.confirmed,
        ]
        for change in changes
    ]
    return Table(["Case", "At", "Was", "Now", "Team passes"], rows, left=range(5))
