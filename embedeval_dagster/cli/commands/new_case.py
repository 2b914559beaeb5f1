"""`embedeval new-case`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command("new-case", epilog="Example: embedeval new-case modem-001 --cases my-cases")
def new_case(
    case_id: Annotated[
        str, typer.Argument(metavar="CASE_ID", help="CATEGORY-NNN, with any category name.")
    ],
    suite: Annotated[
        Path, typer.Option("--cases", metavar="DIR", help="The folder that holds your cases.")
    ] = Path("cases"),
) -> None:
    """Write a small working case to edit."""
    from embedeval_dagster.cases.scaffold import write_case

    folder = write_case(case_id, suite)
    typer.echo(f"Wrote {folder}. Edit prompt.md and scenario.py, then prove it:")
    typer.echo(f"  embedeval validate --cases {shlex.quote(str(folder))}")
