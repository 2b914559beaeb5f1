"""The `embedeval` command."""

import importlib
import io
import pkgutil
import sys

import typer

from embedeval_dagster.cli import commands
from embedeval_dagster.errors import ExitCode, UserError

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False)


@app.callback()
def embedeval() -> None:
    """Measure whether a context file helps a model write firmware, by running what it writes."""


for module in pkgutil.iter_modules(commands.__path__):
    app.add_typer(importlib.import_module(f"{commands.__name__}.{module.name}").app)


def main() -> None:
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
