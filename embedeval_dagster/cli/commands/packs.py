"""`embedeval pack` and `embedeval expert-pack`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from embedeval_dagster.cli import options
from embedeval_dagster.errors import ExitCode

app = typer.Typer()


@app.command("pack", epilog="Example: embedeval pack CLAUDE.md --revision main")
def show_pack(
    spec: Annotated[
        str | None,
        typer.Argument(
            metavar="PACK", help="A file, `expert` or `example-team`. By default, the repository's."
        ),
    ] = None,
    revision: Annotated[
        str | None, typer.Option("--revision", metavar="REV", help="Read it from this commit.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Print the text that the model gets, and which files were taken and left."""
    from embedeval_dagster.packs.load import load_pack, pack_warnings
    from embedeval_dagster.reports.document import printable
    from embedeval_dagster.settings import load_settings

    pack = load_pack(spec, load_settings(), revision)
    notes = [f"Warning: {warning}" for warning in pack_warnings(pack)]
    if as_json:
        record = {"hash": pack.hash, "tokens": pack.tokens, **pack.model_dump(mode="json")}
        typer.echo(json.dumps(record, indent=2))
    else:
        if sys.stdout.isatty():
            typer.echo(printable(pack.text.removesuffix("\n")))
        else:
            typer.echo(pack.text.encode(), nl=False)  # The very bytes that were hashed.
        notes[:0] = [
            *(f"{'taken' if s.taken else 'left ':5}  {s.path}: {s.reason}" for s in pack.sources),
            f"{pack.name}: hash {pack.hash}, about {pack.tokens:,} tokens.",
        ]
    for note in notes:
        typer.echo(printable(note), err=True)


@app.command("expert-pack", epilog="Example: embedeval expert-pack --check")
def rebuild_expert_pack(
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing; exit 1 if the files have drifted.")
    ] = False,
    factors: Annotated[
        Path | None, typer.Option("--factors", metavar="FILE", help="Your own FAILURE-FACTORS.md.")
    ] = None,
) -> None:
    """Rebuild expert.md and expert-coverage.md beside the failure factors."""
    from embedeval_dagster.packs.expert import factors_path, write_expert_files
    from embedeval_dagster.packs.expert_checks import expert_problems
    from embedeval_dagster.reports.document import printable
    from embedeval_dagster.settings import load_settings

    path = factors_path(load_settings(factors=factors))
    for file in [] if check else write_expert_files(path):
        typer.echo(printable(f"Wrote {file}."))
    problems = expert_problems(path)
    typer.echo(printable("\n".join(problems) or f"The expert pack is in step with {path}."))
    if problems:
        raise typer.Exit(ExitCode.CHECK_FAILED)
