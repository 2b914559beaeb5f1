"""`embedeval context-diagnose`."""

from typing import Annotated

import typer

from embedeval_dagster.cli import options, run_options
from embedeval_dagster.errors import ExitCode, UserError

app = typer.Typer()


@app.command(epilog="Example: embedeval context-diagnose --team runs/team --expert runs/expert")
def context_diagnose(
    team: run_options.Team = None,
    expert: run_options.Expert = None,
    model: run_options.Model = None,
    gap_threshold: Annotated[
        float,
        typer.Option(metavar="PP", help="A group of factors needs coverage above this gap."),
    ] = 10.0,
    output: run_options.TextOutput = None,
    output_json: options.OutputJson = None,
    output_md: options.OutputMd = None,
    verbose: run_options.Verbose = False,
) -> None:
    """Rank what the team's pack lacks, in run folders or the latest measurement."""
    from embedeval_dagster.analysis.diagnosis import diagnose
    from embedeval_dagster.analysis.run_folder import read_run_folders
    from embedeval_dagster.cli.latest import latest_result
    from embedeval_dagster.cli.output import report_files, show_report
    from embedeval_dagster.packs.factors import load_factors
    from embedeval_dagster.reports.diagnosis import diagnosis_blocks
    from embedeval_dagster.settings import load_settings

    files = report_files(output, output_json, output_md, formats=("json", "md"))
    if not 0 <= gap_threshold <= 100:
        raise UserError("--gap-threshold is in percentage points. Give a number from 0 to 100.")
    if bool(team) != bool(expert):
        raise UserError("Give both --team and --expert; or neither, for the latest measurement.")
    settings = load_settings()
    if team:
        arms = read_run_folders({"team": team, "expert": expert}, model)
    else:
        _, arms = latest_result(settings, model)
    diagnosis = diagnose(arms, load_factors(settings.factors), gap_threshold / 100)
    show_report(diagnosis, list(diagnosis_blocks(diagnosis, everything=verbose)), files)
    if not diagnosis.complete:
        raise typer.Exit(ExitCode.INCOMPLETE)
