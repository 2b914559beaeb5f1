"""`embedeval explain`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from embedeval_dagster.cli import options
from embedeval_dagster.cli.code_location import launcher
from embedeval_dagster.cli.output import protect_pack, report_files, show_report, write_reports
from embedeval_dagster.cli.run_options import TextOutput
from embedeval_dagster.cli.setting_flags import EVALUATING, with_settings
from embedeval_dagster.cli.spending import approve, progress_bar
from embedeval_dagster.errors import ExitCode, UserError

if TYPE_CHECKING:
    from embedeval_dagster.settings import Settings

app = typer.Typer()

Attempts = Annotated[
    int | None,
    typer.Option(
        "--attempts",
        "-a",
        metavar="N",
        help="3 by default. Each adds four answers per case, and more to the trimmed pack's test.",
        rich_help_panel=options.CALLING,
    ),
]


@app.command(epilog="Example: embedeval explain CLAUDE.md --model mock --trimmed trimmed.md")
@with_settings(EVALUATING | {"attempts": Attempts})
def explain(
    *,
    pack: options.PackFile = None,
    sections: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=2, max=64, help="Split into this many parts, below the headings too."
        ),
    ] = None,
    trimmed: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="A new file for the trimmed pack. By default it goes beside the store.",
            rich_help_panel=options.WRITING,
        ),
    ] = None,
    settings: "Settings",
    dry_run: options.DryRun = False,
    yes: options.Yes = False,
    output: TextOutput = None,
    output_json: options.OutputJson = None,
    output_md: options.OutputMd = None,
) -> None:
    """Which sections of a context file matter? Also writes and tests a trimmed copy."""
    from embedeval_dagster.analysis.attribution import Experiment
    from embedeval_dagster.analysis.stored_attribution import stored_attribution
    from embedeval_dagster.cases.discovery import select_cases
    from embedeval_dagster.evaluation.conditions import DEFAULT_ATTEMPTS
    from embedeval_dagster.evaluation.plan import plan_trials, with_follow_ups
    from embedeval_dagster.evaluation.trials import require_fresh_attempts
    from embedeval_dagster.packs.versions import working_pack
    from embedeval_dagster.reports.attribution import attribution_blocks

    files = report_files(output, output_json, output_md, formats=("json", "md"))
    require_fresh_attempts(settings, "explain")
    team = working_pack(pack, settings)
    if trimmed and trimmed.exists():
        raise UserError(f"{trimmed} exists, and --trimmed overwrites nothing. Give a new name.")
    target = trimmed or settings.home / "trimmed" / f"{team.hash}.md"
    protect_pack([path for _, path in files], [team], settings, [pack, str(target)])
    trimmed_file = report_files(output_md=target)
    experiment = Experiment(
        team,
        select_cases(settings),
        settings.attempts or DEFAULT_ATTEMPTS,
        settings.rules,
        sections,
    )
    # What the plan can detect is worked out for two arms, and this has many.
    plan = plan_trials(experiment.trials, settings).model_copy(update={"detectable_lift": None})
    plan = with_follow_ups(plan, "Tests of a trimmed pack", experiment.most_follow_ups(), settings)
    approve(plan, settings, dry_run, yes)

    with progress_bar() as on_progress:
        launcher().explain(team, settings, on_progress, sections)
    report = stored_attribution(team, settings)
    assert report  # The run raises unless it stored one.
    show_report(report, list(attribution_blocks(report)), files)
    if trim := report.trim:
        write_reports(trimmed_file, {"md": lambda: trim.text})
    if not report.complete:
        raise typer.Exit(ExitCode.INCOMPLETE)
