"""Before the calls, the plan and the question; during them, the progress bar."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import typer

from embedeval_dagster.errors import ExitCode
from embedeval_dagster.plurals import dollars

if TYPE_CHECKING:
    from embedeval_dagster.evaluation.plan import Plan
    from embedeval_dagster.settings import Settings

ASK_ABOVE_USD = 1.0
LOG_EVERY_SECONDS = 30


def approve(plan: "Plan", settings: "Settings", dry_run: bool, yes: bool) -> None:
    """Print the plan, and return only if it may run."""
    from embedeval_dagster.evaluation.plan import refuse_above_caps

    # In a dry run the plan is the result.
    typer.echo("\n".join(_describe(plan, settings)), err=not dry_run)
    if dry_run:
        raise typer.Exit(ExitCode.DONE)
    refuse_above_caps(plan, settings)
    later = plan.follow_ups.cost_usd if plan.follow_ups else None
    # Feedback rounds can multiply the cost.
    most = ((plan.cost_usd or 0.0) + (later or 0.0)) * (1 + settings.feedback_rounds)
    ask = most > ASK_ABOVE_USD and not yes and sys.stdin.isatty() and sys.stderr.isatty()
    if ask and not typer.confirm("Go ahead?", err=True):
        typer.echo("Nothing was called.", err=True)
        raise typer.Exit(ExitCode.INCOMPLETE)


def _describe(plan: "Plan", settings: "Settings") -> Iterator[str]:
    from embedeval_dagster.providers.mock import short_label

    model = short_label(plan.model)
    yield f"Plan for {model}: {plan.calls:,} calls needed, {plan.stored:,} already stored."
    if plan.feedback_calls:
        yield f"Feedback rounds add up to {plan.feedback_calls:,} calls, where builds fail."
    if plan.cost_usd is None:
        yield (
            "Estimated cost: unknown, as the model has no listed price. "
            f"The run stops at {settings.max_calls:,} calls (--max-calls)."
        )
    else:
        yield f"Estimated cost: {dollars(plan.cost_usd)} (cap {dollars(settings.max_cost)})."
    if later := plan.follow_ups:
        price = f" ({dollars(later.cost_usd)})" if later.cost_usd else ""
        yield (
            f"{later.purpose}, where the results call for them and none are stored, add at most "
            f"{later.calls:,} calls{price}. The caps cover these too."
        )
    if plan.detectable_lift == 1:
        yield "This plan is too small to detect any Lift. Add cases or attempts."
    elif plan.detectable_lift is not None:
        yield f"Smallest Lift that this plan can detect: about {100 * plan.detectable_lift:.0f} pp."
    yield from plan.notes


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """Gives `on_progress(done, total)`. Standard error gets a bar, or in a log a few lines."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    if not console.is_terminal:
        yield _progress_lines()
        return
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
    ) as progress:
        task = progress.add_task("Asking and grading", total=None)
        yield lambda done, total: progress.update(task, completed=done, total=total)


def _progress_lines() -> Callable[[int, int], None]:
    """A paid run takes many minutes, and a CI job that prints nothing looks stuck."""
    last = time.monotonic()

    def log(done: int, total: int) -> None:
        nonlocal last
        if time.monotonic() - last >= LOG_EVERY_SECONDS:
            last = time.monotonic()
            typer.echo(f"Asked and graded {done:,} of {total:,}.", err=True)

    return log
