"""`embedeval context-compare`."""

from pathlib import Path
from typing import Annotated

import typer

from embedeval_dagster.cli import options, run_options
from embedeval_dagster.errors import ExitCode, UserError

app = typer.Typer()


@app.command(epilog="Example: embedeval context-compare --bare runs/bare --team runs/team")
def context_compare(
    bare: Annotated[Path, typer.Option(metavar="DIR", help="The run with no pack.")],
    team: run_options.Team = None,
    expert: run_options.Expert = None,
    model: run_options.Model = None,
    include_team_effect: Annotated[
        bool,
        typer.Option("--include-team-effect", help="Give each case's effect from bare to team."),
    ] = False,
    per_case: Annotated[bool, typer.Option("--per-case", help="List every case.")] = False,
    baseline: Annotated[
        Path | None,
        typer.Option(
            metavar="REPORT.json", help="Exit 1 if Lift has dropped from this, beyond noise."
        ),
    ] = None,
    output: options.Output = None,
    output_json: options.OutputJson = None,
    output_md: options.OutputMd = None,
    output_html: options.OutputHtml = None,
    verbose: run_options.Verbose = False,
) -> None:
    """Compare run folders: pass rates, Lift, Gap and each case's effect."""
    from embedeval_dagster.analysis.baseline import against_baseline
    from embedeval_dagster.analysis.comparison import compare
    from embedeval_dagster.analysis.run_folder import read_run_folders
    from embedeval_dagster.cli.output import report_files, show_comparison
    from embedeval_dagster.reports.page_extras import PageExtras
    from embedeval_dagster.settings import load_settings

    if not (team or expert):
        raise UserError("There is nothing to compare --bare with. Give --team, --expert or both.")
    if include_team_effect and not team:
        raise UserError("--include-team-effect needs the team's run. Give --team.")
    files = report_files(output, output_json, output_md, output_html)
    arms = read_run_folders({"bare": bare, "team": team, "expert": expert}, model)
    settings = load_settings()
    comparison = compare(arms, settings.rules, include_team_effect=include_team_effect)
    if baseline:
        comparison = against_baseline(comparison, baseline)
    show_comparison(comparison, files, arms, per_case or verbose, PageExtras(settings.factors))
    if comparison.baseline and comparison.baseline.verdict == "worse":
        raise typer.Exit(ExitCode.CHECK_FAILED)
    if not comparison.complete:
        raise typer.Exit(ExitCode.INCOMPLETE)
