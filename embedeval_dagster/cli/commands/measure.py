"""`embedeval measure`."""

from typing import TYPE_CHECKING, Annotated

import typer

from embedeval_dagster.cli import options
from embedeval_dagster.cli.code_location import launcher
from embedeval_dagster.cli.output import report_files, show_comparison
from embedeval_dagster.cli.spending import approve, progress_bar
from embedeval_dagster.errors import ExitCode

if TYPE_CHECKING:
    from embedeval_dagster.packs.model import Pack
    from embedeval_dagster.reports.page_extras import PageExtras
    from embedeval_dagster.results import Arm
    from embedeval_dagster.settings import Settings

app = typer.Typer()


@app.command(epilog="Example: embedeval measure CLAUDE.md --model mock --output report.md")
def measure(
    pack: Annotated[
        str | None,
        typer.Argument(metavar="[PACK]", help="A context file. By default, the repository's."),
    ] = None,
    model: options.Model = None,
    cases: options.Cases = None,
    case: options.CaseIds = None,
    category: options.Categories = None,
    platform: options.Platforms = None,
    difficulty: options.Difficulties = None,
    tier: options.Tiers = None,
    visibility: options.Visibility = None,
    after_date: options.AfterDate = None,
    private_cases: options.PrivateCases = None,
    include_private: options.IncludePrivate = None,
    attempts: options.Attempts = None,
    temperature: options.Temperature = None,
    feedback_rounds: options.FeedbackRounds = None,
    concurrency: options.Concurrency = None,
    max_cost: options.MaxCost = None,
    max_calls: options.MaxCalls = None,
    dry_run: options.DryRun = False,
    yes: options.Yes = False,
    scheduler: options.Scheduler = None,
    per_case: Annotated[
        bool, typer.Option("--per-case", help="List every case.", rich_help_panel=options.WRITING)
    ] = False,
    output: options.Output = None,
    output_json: options.OutputJson = None,
    output_md: options.OutputMd = None,
    output_html: options.OutputHtml = None,
) -> None:
    """Measure a context file against no pack and the expert pack."""
    from embedeval_dagster.analysis.records import Comparison
    from embedeval_dagster.cases.discovery import select_cases
    from embedeval_dagster.evaluation.conditions import DEFAULT_ATTEMPTS
    from embedeval_dagster.evaluation.plan import plan_trials
    from embedeval_dagster.evaluation.trials import arm_trials
    from embedeval_dagster.packs.expert import expert_pack
    from embedeval_dagster.packs.versions import working_pack
    from embedeval_dagster.settings import load_settings
    from embedeval_dagster.store.measurements import load_arms, load_measurement

    settings = load_settings(
        model=model,
        cases=cases,
        case=case,
        category=category,
        platform=platform,
        difficulty=difficulty,
        tier=tier,
        visibility=visibility,
        after_date=after_date,
        private_cases=private_cases,
        include_private=include_private,
        attempts=attempts,
        temperature=temperature,
        feedback_rounds=feedback_rounds,
        concurrency=concurrency,
        max_cost=max_cost,
        max_calls=max_calls,
        scheduler=scheduler,
    )
    files = report_files(output, output_json, output_md, output_html)
    team, expert = working_pack(pack, settings), expert_pack(settings)
    trials = arm_trials([None, team, expert], select_cases(settings), settings, DEFAULT_ATTEMPTS)
    approve(plan_trials(trials, settings), settings, dry_run, yes)

    with progress_bar() as on_progress:
        measurement_id = launcher().measure(team, settings, on_progress)
    measurement = load_measurement(settings.home, measurement_id)
    comparison = Comparison.model_validate_json(measurement.report)
    arms = load_arms(settings.home, measurement)
    extras = _page_extras(team, expert, settings) if "html" in dict(files) else None
    show_comparison(comparison, files, arms, per_case, extras)
    if not comparison.complete:
        typer.echo("Incomplete. The same command asks only for what is missing.", err=True)
        raise typer.Exit(ExitCode.INCOMPLETE)


def _page_extras(team: "Pack", expert: "Pack", settings: "Settings") -> "PageExtras":
    from embedeval_dagster.analysis.history import histories
    from embedeval_dagster.reports.page_extras import HistoryPoint, PageExtras

    [history] = histories(settings, team.name, settings.model, strict=True)
    points = [HistoryPoint(entry.label, entry.lift) for entry in history.entries]
    texts: dict[Arm, str] = {"team": team.text, "expert": expert.text}
    return PageExtras(settings.factors, texts, points if len(points) > 1 else ())
