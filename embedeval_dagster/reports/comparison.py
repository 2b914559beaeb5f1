"""What the report of a comparison says, in any format."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from embedeval_dagster.analysis.differences import Difference
from embedeval_dagster.analysis.records import (
    EFFECTS,
    CaseComparison,
    CategoryComparison,
    Comparison,
    RuleAdherence,
    RunSummary,
    compared_arms,
)
from embedeval_dagster.analysis.wording import (
    NOTHING,
    percent,
    points,
    some_of,
    with_interval,
)
from embedeval_dagster.plurals import counted, dollars
from embedeval_dagster.reports.document import Block, Bullets, Heading, Paragraph, Table
from embedeval_dagster.results import Arm

EFFECT_HEADS = ("+H", "−H", "=F", "=P")
MARKS = {"better": "*", "worse": "*", "equivalent": "~"}
TEXT_CHECKED = "†"


def comparison_blocks(comparison: Comparison, per_case: bool = False) -> Iterator[Block]:
    yield Heading(f"Context comparison: {model_label(comparison.model, comparison.simulated)}")
    yield category_table(comparison)
    yield Paragraph(legend(comparison), "quiet")
    if broken_rules(comparison):
        yield adherence_table(comparison)
    if comparison.adherence:
        yield Paragraph(adherence_scope(comparison), "quiet")
    if per_case:
        yield _case_table(comparison)
    yield Bullets([run_line(run) for run in comparison.runs])
    if remarks := [*harmful_lines(comparison), *comparison.notes]:
        yield Bullets(remarks)
    yield Paragraph(comparison.summary, "strong")
    yield from map(Paragraph, comparison.advice)
    if comparison.baseline:
        yield Paragraph(comparison.baseline.summary, "strong")


def model_label(model: str, simulated: bool) -> str:
    return model + " (simulated: no model was asked)" * simulated


def marked(difference: Difference) -> str:
    return with_interval(difference) + MARKS.get(difference.verdict or "", "")


def category_table(comparison: Comparison) -> Table:
    arms, quantities = comparison.arms, comparison.quantities

    def cells(row: CategoryComparison) -> list[str]:
        return [
            row.category + TEXT_CHECKED * row.text_checked,
            str(row.n_cases),
            *(percent(row.rate(arm)) for arm in arms),
            *(marked(row.difference(quantity)) for quantity in quantities),
            *(str(row.effect_counts[effect]) for effect in EFFECTS),
        ]

    rates = ["Category", "n", *(arm.title() for arm in arms)]
    header = [*rates, *(f"{quantity.title()} [95%]" for quantity in quantities), *EFFECT_HEADS]
    rows = [cells(row) for row in (*comparison.per_category, comparison.overall)]
    spans = range(len(rates), len(rates) + len(quantities))

    def part(columns: Sequence[int], tight: bool = False) -> Table:
        def cell(row: Sequence[str], column: int) -> str:
            text = row[column]
            if not tight or column not in spans:
                return text
            return text.replace("pp", "").replace(", ", ",").replace(" [95%]", " pp [95%]")

        head, *body = ([cell(row, column) for column in columns] for row in (header, *rows))
        left = [place for place, column in enumerate(columns) if column == 0 or column in spans]
        return Table(head, body, left, last_is_total=True)

    everything = range(len(header))
    without_spans = [column for column in everything if column not in spans]
    narrower = ([part(everything, tight=True)], [part(without_spans), part([0, *spans])])
    return Table(header, rows, [0, *spans], last_is_total=True, narrower=narrower)


def legend(comparison: Comparison) -> str:
    pairs = compared_arms(comparison.arms).items()
    definitions = ", ".join(f"{name.title()} = {to} − {start}" for name, (start, to) in pairs)
    return (
        f"{definitions}. * better or worse, ~ equivalent (within ±5pp), otherwise inconclusive; "
        "a category's mark allows for how many there are. "
        f"Cases from bare to {comparison.arms[-1]}: +H helpful (fail to pass), −H harmful "
        "(pass to fail), =F fail in both, =P pass in both."
        + f" {TEXT_CHECKED} text-checked."
        * comparison.overall.text_checked
    )


def broken_rules(comparison: Comparison) -> list[RuleAdherence]:
    """The rules that get a row. Those that every answer kept share one sentence."""
    arms = comparison.arms
    return [r for r in comparison.adherence if any(r.rate(arm) not in (1, None) for arm in arms)]


def adherence_table(comparison: Comparison) -> Table:
    arms, quantity = comparison.arms, comparison.quantities[0]
    return Table(
        ["House rule kept", *(arm.title() for arm in arms), f"{quantity.title()} [95%]"],
        [
            [r.rule, *(percent(r.rate(arm)) for arm in arms), marked(r.difference(quantity))]
            for r in broken_rules(comparison)
        ],
        left=(0, len(arms) + 1),
    )


def adherence_scope(comparison: Comparison) -> str:
    cases, broken = comparison.adherence[0].n_cases, broken_rules(comparison)
    if not cases:
        return "House rules were not judged: no answer was built from C."
    remarks = defaultdict(list)
    for rule in comparison.adherence:
        if rule not in broken:
            remarks["Kept by every answer"].append(rule.rule)
        elif reason := rule.difference(comparison.quantities[0]).reason:
            remarks[f"Inconclusive, as {reason}"].append(rule.rule)
    return (
        f"House rules are judged on the answers that built, in {counted(cases, 'case')}, and play "
        "no part in the pass rate."
    ) + "".join(f" {remark}: {some_of(rules)}." for remark, rules in remarks.items())


def effect_arm(comparison: Comparison) -> Arm:
    """The pack whose effects are of most interest, among those that the cases give."""
    has_team_effects = any(case.effect("team") for case in comparison.per_case)
    return "team" if has_team_effects else comparison.arms[-1]


def run_line(run: RunSummary) -> str:
    name = None if run.pack_name == run.label else run.pack_name
    pack = " ".join(filter(None, [name, run.pack_hash]))
    days = sorted({f"{at:%Y-%m-%d}" for at in (run.first_answered_at, run.last_answered_at) if at})
    about = ", ".join(filter(None, [pack, " to ".join(days)]))
    usage = ["tokens not recorded"]
    if run.input_tokens or run.output_tokens:
        usage = [f"{run.input_tokens:,} input and {run.output_tokens:,} output tokens"]
    if run.input_vs_bare is not None:
        usage.append(f"{points(run.input_vs_bare)}% input vs bare")
    usage.append("cost unknown" if run.cost_usd is None else dollars(run.cost_usd))
    return (
        f"{run.label}{f' ({about})' if about else ''}: {counted(run.answers, 'answer')}, "
        f"{counted(run.errors, 'error')}, {run.ungraded:,} ungraded, {run.truncated:,} truncated; "
        + ", ".join(usage)
    )


def harmful_lines(comparison: Comparison) -> Iterator[str]:
    """Cases are named as harmed only once confirmed; the others are only counted."""
    for arm in comparison.arms[1:]:
        harmful = [case for case in comparison.per_case if case.effect(arm) == "harmful"]
        if confirmed := [case.case_id for case in harmful if case.confirmed(arm)]:
            yield f"Confirmed harmful with the {arm} pack: {some_of(confirmed, 20)}."
        if doubtful := len(harmful) - len(confirmed):
            yield (
                f"{counted(doubtful, 'case')} went from pass to fail with the {arm} pack, "
                "unconfirmed: noise can do that. `embedeval harmful-inspect` shows why."
            )


def passes_cell(case: CaseComparison, arm: Arm) -> str:
    tally = case.tally(arm)
    return f"{tally.passes}/{tally.attempts}" if tally else NOTHING


def _case_table(comparison: Comparison) -> Table:
    arms, cases = comparison.arms, comparison.per_case
    packs = [arm for arm in arms[1:] if any(case.effect(arm) for case in cases)]
    return Table(
        ["Case", *(arm.title() for arm in arms), *(f"Bare to {arm}" for arm in packs)],
        [
            [
                case.case_id + TEXT_CHECKED * case.text_checked,
                *(passes_cell(case, arm) for arm in arms),
                *(
                    (case.effect(arm) or NOTHING) + ", confirmed" * case.confirmed(arm)
                    for arm in packs
                ),
            ]
            for case in cases
        ],
        left=[0, *range(len(arms) + 1, len(arms) + 1 + len(packs))],
    )
