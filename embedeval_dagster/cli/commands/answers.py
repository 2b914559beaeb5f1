"""`embedeval answers`."""

import json
from typing import Annotated

import typer

from embedeval_dagster.cli import options

app = typer.Typer()


@app.command(epilog="Example: embedeval answers --model gpt-4o-mini > answers.jsonl")
def answers(
    model: Annotated[
        str | None,
        typer.Option(
            "--model",
            "-m",
            metavar="MODEL",
            help="Needed if the store holds several. It is not called.",
        ),
    ] = None,
    case: options.CaseIds = None,
) -> None:
    """Print one model's stored answers as JSON Lines, which replay:// reads."""
    from embedeval_dagster.errors import UserError
    from embedeval_dagster.providers.replay import Recording
    from embedeval_dagster.settings import load_settings
    from embedeval_dagster.store.answers import answers_of, stored_models

    settings = load_settings(model=model)
    stored = stored_models(settings.home)
    if not stored:
        raise UserError(f"{settings.home} holds no answers. Run `embedeval measure` first.")
    chosen = settings.model or (stored[0] if len(stored) == 1 else None)
    if chosen is None or chosen not in stored:
        raise UserError(f"The store holds answers of {', '.join(stored)}. Give one as --model.")
    found = [row for row in answers_of(settings.home, chosen) if not case or row.case_id in case]
    if not found:
        raise UserError(f"{chosen} has answered none of these cases. See `embedeval list`.")
    for answer in found:
        row = answer.model_dump(mode="json")
        fields = ("case_id", "arm", "pack_hash", "model", *Recording.model_fields)
        typer.echo(json.dumps({field: row[field] for field in fields}))
