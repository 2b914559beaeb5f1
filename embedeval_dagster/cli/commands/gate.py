"""`embedeval gate`."""

from typing import TYPE_CHECKING, Annotated

import typer

from embedeval_dagster.cli import options
from embedeval_dagster.cli.output import protect_pack, report_files, show_report
from embedeval_dagster.cli.run_options import TextOutput
from embedeval_dagster.cli.setting_flags import EVALUATING, with_settings
from embedeval_dagster.cli.spending import approve, progress_bar
from embedeval_dagster.errors import ExitCode

if TYPE_CHECKING:
    from embedeval_dagster.analysis.gate import Gate
    from embedeval_dagster.analysis.retest import Arms
    from embedeval_dagster.settings import Settings

app = typer.Typer()

Attempts = Annotated[
    int | None,
    typer.Option(
        "--attempts",
        "-a",
        metavar="N",
        help="Answers per case on the base, 3 by default. The edit starts with a third of them.",
        rich_help_panel=options.CALLING,
    ),
]

_EXIT_CODES = {
    "unchanged": ExitCode.DONE,
    "pass": ExitCode.DONE,
    "regression": ExitCode.CHECK_FAILED,
    "incomplete": ExitCode.INCOMPLETE,
    "inconclusive": ExitCode.INCOMPLETE,
}


@app.command(epilog="Example: embedeval gate CLAUDE.md --base main --model mock")
@with_settings(EVALUATING | {"attempts": Attempts})
def gate(
    *,
    base: Annotated[
        str, typer.Option(metavar="REV|FILE", help="The git revision, or file, before the edit.")
    ],
    pack: options.PackFile = None,
    settings: "Settings",
    dry_run: options.DryRun = False,
    yes: options.Yes = False,
    output: TextOutput = None,
    output_json: options.OutputJson = None,
    output_md: options.OutputMd = None,
) -> None:
    """Did an edit to the context file hurt? Exits 1 if so, and 3 if it cannot tell."""
    from embedeval_dagster.analysis.gate_report import gate_report, unchanged_report
    from embedeval_dagster.analysis.retest import Arms
    from embedeval_dagster.evaluation.evaluate import sampler
    from embedeval_dagster.evaluation.plan import plan_trials, with_follow_ups
    from embedeval_dagster.packs.edit import load_edit, same_prompts
    from embedeval_dagster.reports.gate import gate_blocks

    files = report_files(output, output_json, output_md, formats=("json", "md"))
    arms = Arms(*load_edit(pack, base, settings))
    protect_pack([path for _, path in files], arms, settings, [pack, base])
    if same_prompts(*arms):
        report = unchanged_report(arms, base, settings.model)
    else:
        design = _design(arms, settings)
        plan = plan_trials(design.first_trials(), settings)
        # The gate's power is not that of one pass over the cases.
        plan = plan.model_copy(update={"detectable_lift": None})
        purpose = "Retests and further passes"
        approve(
            with_follow_ups(plan, purpose, design.most_follow_ups(), settings),
            settings,
            dry_run,
            yes,
        )
        with progress_bar() as on_progress:
            report = gate_report(
                design, design.run(sampler(settings, on_progress)), base, plan.model
            )
    show_report(report, list(gate_blocks(report)), files)
    raise typer.Exit(_EXIT_CODES[report.outcome])


def _design(arms: "Arms", settings: "Settings") -> "Gate":
    from embedeval_dagster.analysis.gate import Gate, first_pass_attempts
    from embedeval_dagster.cases.discovery import select_cases
    from embedeval_dagster.evaluation.conditions import DEFAULT_ATTEMPTS
    from embedeval_dagster.evaluation.trials import arm_trials, gives_fresh_attempts

    cases, fresh = select_cases(settings), gives_fresh_attempts(settings)
    base, edit = (
        len(arm_trials([pack], cases, settings, DEFAULT_ATTEMPTS)) // len(cases) for pack in arms
    )
    attempts = base, first_pass_attempts(base) if fresh else edit
    return Gate(arms, cases, attempts, settings.rules, fresh)
