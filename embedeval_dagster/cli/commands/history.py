"""`embedeval history`."""

import json
from typing import Annotated

import typer

from embedeval_dagster.cli import options
from embedeval_dagster.errors import UserError

app = typer.Typer()


@app.command(epilog="Example: embedeval history CLAUDE.md --category dma")
def history(
    pack: Annotated[
        str | None, typer.Argument(metavar="PACK", help="Only this context file.")
    ] = None,
    model: Annotated[
        str | None, typer.Option("--model", "-m", metavar="MODEL", help="Only this model.")
    ] = None,
    cases: options.Cases = None,
    case: options.CaseIds = None,
    category: options.Categories = None,
    platform: options.Platforms = None,
    difficulty: options.Difficulties = None,
    as_json: options.Json = False,
) -> None:
    """Lift by commit, and the cases whose effect changed. It calls no model."""
    from embedeval_dagster.analysis.history import histories
    from embedeval_dagster.packs.versions import pack_name
    from embedeval_dagster.reports.history import history_blocks
    from embedeval_dagster.reports.terminal import print_blocks
    from embedeval_dagster.settings import load_settings

    choice = {
        "cases": cases,
        "case": case,
        "category": category,
        "platform": platform,
        "difficulty": difficulty,
    }
    settings = load_settings(model=model, **choice)
    found = histories(
        settings,
        pack_name=pack and pack_name(pack, settings),
        model=settings.model if model else None,
        strict=any(choice.values()),
    )
    if not found:
        which = "No such measurement" if pack or model or any(choice.values()) else "No measurement"
        raise UserError(f"{which} is stored in {settings.home}. Run `embedeval measure` first.")
    if as_json:
        typer.echo(json.dumps([one.model_dump(mode="json") for one in found], indent=2))
    else:
        print_blocks(block for one in found for block in history_blocks(one))
