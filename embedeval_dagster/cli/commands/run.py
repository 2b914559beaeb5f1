"""`embedeval run`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from embedeval_dagster.cli import options
from embedeval_dagster.cli.setting_flags import EVALUATING, with_settings
from embedeval_dagster.cli.spending import approve, progress_bar
from embedeval_dagster.errors import ExitCode, UserError

if TYPE_CHECKING:
    from embedeval_dagster.settings import Settings

app = typer.Typer()

RunId = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="Draw a sample of its own, and keep a copy under runs/.",
        rich_help_panel=options.CALLING,
    ),
]


@app.command(epilog="Example: embedeval run --model mock --context-pack CLAUDE.md -o runs/team")
@with_settings(EVALUATING | {"run_id": RunId})
def run(
    *,
    context_pack: Annotated[
        str | None,
        typer.Option(metavar="PACK", help="A context file or `expert`. Without it, the bare arm."),
    ] = None,
    output_dir: Annotated[
        Path,
        typer.Option(
            "--output-dir",
            "--output",
            "-o",
            metavar="DIR",
            help="The folder for this arm's results.",
            rich_help_panel=options.WRITING,
        ),
    ] = Path("results"),
    settings: "Settings",
    dry_run: options.DryRun = False,
    yes: options.Yes = False,
    retest_only: Annotated[
        bool,
        typer.Option(
            "--retest-only",
            help="Skip cases that the folder holds and that are unchanged.",
            rich_help_panel=options.CHOOSING,
        ),
    ] = False,
    scenario: Annotated[str, typer.Option("--scenario", "-s", hidden=True)] = "generation",
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="Show each attempt's verdict.")
    ] = False,
) -> None:
    """Run one arm, and write a folder for context-compare."""
    if scenario.strip().lower() != "generation":
        raise UserError(
            f"There is no scenario {scenario!r:.40}: the model always writes its answer from the "
            "task, and upstream's bugfix mode is not offered. Leave out --scenario."
        )

    from embedeval_dagster.analysis.reruns import archive_folder, earlier_entries, needs_retest
    from embedeval_dagster.analysis.run_folder import check_run_folder, write_run_folder
    from embedeval_dagster.cases.discovery import select_cases
    from embedeval_dagster.evaluation.evaluate import evaluate
    from embedeval_dagster.evaluation.plan import plan_trials
    from embedeval_dagster.evaluation.trials import arm_trials
    from embedeval_dagster.packs.load import load_pack
    from embedeval_dagster.providers.select import model_name
    from embedeval_dagster.reports.arm_summary import arm_summary, attempt_lines

    pack = None if context_pack is None else load_pack(context_pack, settings)
    pack_hash = pack.hash if pack else None
    check_run_folder(output_dir, pack_hash)
    chosen = select_cases(settings)
    earlier = earlier_entries(output_dir, model_name(settings), chosen)
    if retest_only:
        due = [c for c in chosen if needs_retest(c, earlier.get(c.id))]
        if not due:
            typer.echo("All cases are up to date: nothing to retest.")
            return
        typer.echo(f"Retesting {len(due):,} of {len(chosen):,} cases.", err=True)
        chosen = due
    trials = arm_trials([pack], chosen, settings, default_attempts=1)
    plan = plan_trials(trials, settings)
    approve(plan, settings, dry_run, yes)
    with progress_bar() as on_progress:
        results = evaluate(trials, settings, on_progress)
    folders = [output_dir]
    if settings.run_id:
        folders.append(archive_folder(output_dir, plan.model, settings.run_id))
    written = [write_run_folder(f, results, pack_hash, plan.model, chosen) for f in folders]
    if verbose:
        typer.echo(attempt_lines(results))
    typer.echo(arm_summary(results, plan.model))
    typer.echo(f"Wrote {' and '.join(map(str, written))}.", err=True)
    if "error" in results["outcome"]:
        typer.echo("Incomplete. The same command asks only for what is missing.", err=True)
        raise typer.Exit(ExitCode.INCOMPLETE)
