"""The `embedeval` command."""

import gc
import io
import sys
from typing import Annotated

import typer

from embedeval_dagster.cli.commands import (
    answers,
    context_compare,
    context_diagnose,
    explain,
    gate,
    grade,
    harmful_inspect,
    history,
    init,
    list_cases,
    measure,
    new_case,
    packs,
    prompts,
    run,
    ui,
    upstream_only,
    validate,
)
from embedeval_dagster.cli.help import Command, Group
from embedeval_dagster.errors import ExitCode, UserError

PANELS = {
    "Measure a context file": (measure, gate, explain, harmful_inspect, context_diagnose),
    "Follow it over time": (init, ui, history),
    "Packs and cases": (packs, list_cases, grade, new_case, validate),
    "One step at a time": (run, context_compare, prompts, answers, upstream_only),
}

app = typer.Typer(cls=Group, no_args_is_help=True, pretty_exceptions_enable=False)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"embedeval {version('embedeval-dagster')}")
        raise typer.Exit


@app.callback(epilog="Example: embedeval measure CLAUDE.md --model mock --category uart")
def embedeval(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Measure whether a context file helps a model write firmware, by running what it writes."""


for panel, modules in PANELS.items():
    for module in modules:
        for command in module.app.registered_commands:
            command.cls, command.rich_help_panel = Command, panel
            app.registered_commands.append(command)


def main() -> None:
    # By default Python would spend a tenth of a command looking for cycles among its imports.
    gc.set_threshold(50_000)
    # Reports hold characters that a pipe's default encoding on Windows lacks.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app()
    except UserError as error:
        from embedeval_dagster.reports.document import printable

        typer.echo(printable(f"Error: {error}"), err=True)
        sys.exit(ExitCode.BAD_INPUT)
