"""Options of the commands that read finished runs."""

from pathlib import Path
from typing import Annotated

from typer import Option

from embedeval_dagster.cli.options import WRITING

Bare = Annotated[Path | None, Option("--bare", metavar="DIR", help="The run with no pack.")]
Team = Annotated[Path | None, Option("--team", metavar="DIR", help="The run with the team's pack.")]
Expert = Annotated[
    Path | None, Option("--expert", metavar="DIR", help="The run with the expert pack.")
]
Model = Annotated[
    str | None,
    Option("--model", "-m", metavar="MODEL", help="Whose results to read, when there are several."),
]
Verbose = Annotated[bool, Option("--verbose", "-v", help="Show everything, not only the top.")]
TextOutput = Annotated[
    Path | None,
    Option("--output", metavar="FILE", help="A .json or .md file.", rich_help_panel=WRITING),
]
