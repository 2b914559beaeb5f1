"""`embedeval measure`."""

from typing import TYPE_CHECKING, Annotated

import typer

from embedeval_dagster.cli import options
from embedeval_dagster.cli.code_location import launcher
from embedeval_dagster.cli.output import protect_pack, report_files, show_comparison
from embedeval_dagster.cli.setting_flags import EVALUATING, with_settings
from embedeval_dagster.cli.spending import approve, progress_bar
from embedeval_dagster.errors import ExitCode

if TYPE_CHECKING:
    from embedeval_dagster.packs.model import Pack
    from embedeval_dagster.reports.page_extras import PageExtras
    from embedeval_dagster.results import Arm
    from embedeval_dagster.settings import Settings

app = typer.Typer()


@app.command(epilog="Example: embedeval measure CLAUDE.md --model mock --output report.md")
@with_settings(EVALUATING)
def measure(
    *,
    pack: options.PackFile = None,
    settings: "Settings",
    dry_run: options.DryRun = False,
    yes: options.Yes = False,
    confirm: Annotated[
        bool,
        typer.Option(
            "--confirm",
            help="Retest the harmful cases on fresh attempts.",
            rich_help_panel=options.CALLING,
        ),
    ] = False,
    per_case: Annotated[
        bool, typer.Option("--per-case", help="List every case.", rich_help_panel=options.WRITING)
    ] = False,
    output: options.Output = None,
    output_json: options.OutputJson = None,
    output_md: options.OutputMd = None,
    output_html: options.OutputHtml = None,
) -> None:
    """Measure a context file against no pack and the expert pack."""
    from embedeval_dagster.analysis.confirmation import confirm_harm
    from embedeval_dagster.analysis.records import Comparison
    from embedeval_dagster.analysis.retest import Arms, most_retests
    from embedeval_dagster.cases.discovery import select_cases
    from embedeval_dagster.evaluation.budget import Budget
    from embedeval_dagster.evaluation.conditions import DEFAULT_ATTEMPTS
    from embedeval_dagster.evaluation.evaluate import sampler
    from embedeval_dagster.evaluation.plan import plan_trials, with_follow_ups
    from embedeval_dagster.evaluation.trials import arm_trials, require_fresh_attempts
    from embedeval_dagster.packs.expert import expert_pack
    from embedeval_dagster.packs.versions import working_pack
    from embedeval_dagster.store.measurements import load_arms, load_measurement, revise_report

    files = report_files(output, output_json, output_md, output_html)
    team, expert = working_pack(pack, settings), expert_pack(settings)
    protect_pack([path for _, path in files], [team], settings, [pack])
    suite = select_cases(settings)
    plan = plan_trials(
        arm_trials([None, team, expert], suite, settings, DEFAULT_ATTEMPTS), settings
    )
    if confirm:
        require_fresh_attempts(settings, "--confirm")
        retests = [
            trial for one in (team, expert) for trial in most_retests(Arms(None, one), suite)
        ]
        plan = with_follow_ups(plan, "Retests", retests, settings)
    approve(plan, settings, dry_run, yes)

    budget = Budget(settings)
    with progress_bar() as on_progress:
        measurement_id = launcher().measure(team, settings, on_progress, budget)
        measurement = load_measurement(settings.home, measurement_id)
        comparison = Comparison.model_validate_json(measurement.report)
        if confirm:
            sample = sampler(settings, on_progress, budget)
            comparison = confirm_harm(comparison, {"team": team, "expert": expert}, suite, sample)
            revise_report(settings.home, measurement_id, comparison.model_dump_json())
    arms = load_arms(settings.home, measurement)
    extras = _page_extras(team, expert, settings) if "html" in dict(files) else None
    show_comparison(comparison, files, arms, per_case, extras)
    if not comparison.complete:
        typer.echo("Incomplete. The same command asks only for what is missing.", err=True)
        raise typer.Exit(ExitCode.INCOMPLETE)


def _page_extras(team: "Pack", expert: "Pack", settings: "Settings") -> "PageExtras":
    from embedeval_dagster.analysis.history import histories
    from embedeval_dagster.analysis.stored_attribution import stored_attribution
    from embedeval_dagster.reports.page_extras import HistoryPoint, PageExtras, SectionEffect

    [history] = histories(settings, team.name, settings.model, strict=True)
    points = [HistoryPoint(entry.label, entry.lift) for entry in history.entries]
    texts: dict[Arm, str] = {"team": team.text, "expert": expert.text}
    found = stored_attribution(team, settings)
    sections = [SectionEffect(s.title, s.tokens, s.effect) for s in found.sections] if found else []
    return PageExtras(settings.factors, texts, points if len(points) > 1 else (), sections)
