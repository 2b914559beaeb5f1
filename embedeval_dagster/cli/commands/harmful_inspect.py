"""`embedeval harmful-inspect`."""

import json

import typer

from embedeval_dagster.cli import options, run_options
from embedeval_dagster.errors import ExitCode, UserError

app = typer.Typer()


@app.command(epilog="Example: embedeval harmful-inspect --bare runs/bare --team runs/team")
def harmful_inspect(
    bare: run_options.Bare = None,
    team: run_options.Team = None,
    expert: run_options.Expert = None,
    model: run_options.Model = None,
    output: run_options.TextOutput = None,
    output_json: options.OutputJson = None,
    output_md: options.OutputMd = None,
    verbose: run_options.Verbose = False,
) -> None:
    """Show why cases got worse with a pack, in run folders or the latest measurement."""
    from embedeval_dagster.analysis.comparison import compare
    from embedeval_dagster.analysis.harmful import inspect_harmful
    from embedeval_dagster.analysis.run_folder import read_run_folders
    from embedeval_dagster.cli.latest import latest_result
    from embedeval_dagster.cli.output import report_files, write_reports
    from embedeval_dagster.reports.harmful import harmful_blocks
    from embedeval_dagster.reports.markdown import blocks_markdown
    from embedeval_dagster.reports.terminal import print_blocks
    from embedeval_dagster.settings import load_settings

    files = report_files(output, output_json, output_md, formats=("json", "md"))
    if bool(bare) != bool(team or expert):
        raise UserError(
            "Give --bare with --team, --expert or both; or none, for the latest measurement."
        )
    if bare:
        arms = read_run_folders({"bare": bare, "team": team, "expert": expert}, model)
        comparison = compare(arms)
    else:
        comparison, arms = latest_result(load_settings(), model)
    cases = inspect_harmful(comparison, arms)
    print_blocks(harmful_blocks(comparison, cases, whole_diffs=verbose))
    write_reports(
        files,
        {
            "json": lambda: json.dumps([case.model_dump() for case in cases], indent=2),
            "md": lambda: blocks_markdown(harmful_blocks(comparison, cases, whole_diffs=True)),
        },
    )
    if not comparison.complete:
        raise typer.Exit(ExitCode.INCOMPLETE)
