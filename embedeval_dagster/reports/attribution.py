"""The report of `explain`."""

from collections.abc import Iterator

from embedeval_dagster.analysis.attribution import Attribution, SectionFinding
from embedeval_dagster.analysis.wording import with_interval
from embedeval_dagster.plurals import counted
from embedeval_dagster.reports.comparison import model_label
from embedeval_dagster.reports.document import Block, Bullets, Heading, Paragraph, Table
from embedeval_dagster.settings import MOCK

_READINGS = {"better": "helps", "worse": "hurts", "equivalent": "within 5pp"}


def attribution_blocks(report: Attribution) -> Iterator[Block]:
    model = model_label(report.model, report.model == MOCK)
    yield Heading(f"Sections of {report.pack_name}: {model}")
    yield Paragraph(report.summary, "strong")
    yield Table(
        ["Section", "Lines", "Tokens", "Effect [95%]", "Reading", "Trim"],
        [_row(section, report.trim is not None) for section in report.sections],
        left=(0, 4, 5),
    )
    yield Paragraph(
        "Effect is the pass rate with a section minus without it, from "
        f"{counted(report.answers, 'answer')} to {counted(report.cases, 'case')}. Tokens are "
        'estimates, paid on every call. "Not shown" does not mean no effect: it may be small, or '
        "concern work that no case asks for.",
        "quiet",
    )
    if notes := list(_notes(report)):
        yield Bullets(notes)
    yield Paragraph(_trim_sentence(report), "strong")


def _row(section: SectionFinding, trimmed: bool) -> list[str]:
    return [
        section.title,
        "{}–{}".format(*section.lines),
        f"{section.tokens:,}",
        with_interval(section.effect),
        _READINGS.get(section.effect.verdict or "", "not shown"),
        ("kept" if section.kept else "cut") * trimmed,
    ]


def _notes(report: Attribution) -> Iterator[str]:
    for section in report.sections:
        if section.upholds:
            yield f'With "{section.title}", more answers keep: {", ".join(section.upholds)}.'
        if section.effect.reason and section.effect.value is not None:
            yield f'"{section.title}" is not shown: {section.effect.reason}.'
    if report.errors:
        yield f"Incomplete: {counted(report.errors, 'attempt')} got no answer. Run it again."
    if report.ungraded:
        yield f"{counted(report.ungraded, 'answer')} could not be graded, and no rate counts them."
    if report.text_checked:
        yield f"{counted(report.text_checked, 'text-checked case')}: nothing was run for them."


def _trim_sentence(report: Attribution) -> str:
    trim = report.trim
    if trim is None:
        kept = [section.kept for section in report.sections]
        if not report.complete:
            return "No trimmed pack: answers are missing."
        if all(kept):
            return "No trimmed pack: every section may help."
        return "No trimmed pack: this run gives no ground for keeping one section over another."
    facts = (
        f"has about {trim.tokens:,} of {report.tokens:,} tokens, and on fresh answers its pass "
        f"rate differs from the original's by {with_interval(trim.change)}"
    )
    if trim.weakened_rules:
        facts += f", while fewer answers keep: {', '.join(trim.weakened_rules)}"
    return {
        "recommended": f"Recommended on these cases: the trimmed pack {facts}. Read what was cut "
        "before you adopt it.",
        "worse": f"Keep the original: the trimmed pack {facts}.",
        "not shown safe": f"Not recommended yet: the trimmed pack {facts}, so a loss of 5pp is not "
        "ruled out. More --attempts narrow the interval.",
    }[trim.advice]
