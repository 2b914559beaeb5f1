"""`embedeval run`."""

from pathlib import Path
from typing import Annotated

import typer

from embedeval_dagster.cli import options
from embedeval_dagster.cli.spending import approve, progress_bar
from embedeval_dagster.errors import ExitCode

app = typer.Typer()


@app.command(epilog="Example: embedeval run --model mock --context-pack CLAUDE.md -o runs/team")
def run(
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
            help="The folder for this arm's results.",
            rich_help_panel=options.WRITING,
        ),
    ] = Path("results"),
    model: options.Model = None,
    cases: options.Cases = None,
    case: options.CaseIds = None,
    category: options.Categories = None,
    platform: options.Platforms = None,
    difficulty: options.Difficulties = None,
    attempts: options.Attempts = None,
    temperature: options.Temperature = None,
    feedback_rounds: options.FeedbackRounds = None,
    concurrency: options.Concurrency = None,
    max_cost: options.MaxCost = None,
    max_calls: options.MaxCalls = None,
    dry_run: options.DryRun = False,
    yes: options.Yes = False,
    scheduler: options.Scheduler = None,
) -> None:
    """Run one arm, and write a folder for context-compare."""
    from embedeval_dagster.analysis.run_folder import check_run_folder, write_run_folder
    from embedeval_dagster.cases.discovery import select_cases
    from embedeval_dagster.evaluation.evaluate import evaluate
    from embedeval_dagster.evaluation.plan import plan_trials
    from embedeval_dagster.evaluation.trials import arm_trials
    from embedeval_dagster.packs.load import load_pack
    from embedeval_dagster.reports.arm_summary import arm_summary
    from embedeval_dagster.settings import load_settings

    settings = load_settings(
        model=model,
        cases=cases,
        case=case,
        category=category,
        platform=platform,
        difficulty=difficulty,
        attempts=attempts,
        temperature=temperature,
        feedback_rounds=feedback_rounds,
        concurrency=concurrency,
        max_cost=max_cost,
        max_calls=max_calls,
        scheduler=scheduler,
    )
    pack = None if context_pack is None else load_pack(context_pack, settings)
    pack_hash = pack.hash if pack else None
    check_run_folder(output_dir, pack_hash)
    trials = arm_trials([pack], select_cases(settings), settings, default_attempts=1)
    plan = plan_trials(trials, settings)
    approve(plan, settings, dry_run, yes)
    with progress_bar() as on_progress:
        results = evaluate(trials, settings, on_progress)
    write_run_folder(output_dir, results, pack_hash, plan.model)
    typer.echo(arm_summary(results, plan.model))
    typer.echo(f"Wrote {output_dir / 'test_tracker.json'}.", err=True)
    if "error" in results["outcome"]:
        typer.echo("Incomplete. The same command asks only for what is missing.", err=True)
        raise typer.Exit(ExitCode.INCOMPLETE)
