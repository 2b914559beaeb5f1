"""`embedeval prompts`."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from embedeval_dagster.cli import options
from embedeval_dagster.cli.setting_flags import CHOOSING, with_settings

if TYPE_CHECKING:
    from embedeval_dagster.settings import Settings

app = typer.Typer()


@app.command(epilog="Example: embedeval prompts CLAUDE.md --category dma > prompts.jsonl")
@with_settings(CHOOSING)
def prompts(
    *,
    pack: Annotated[
        str | None,
        typer.Argument(
            metavar="PACK", help="The team's context file. By default, the repository's."
        ),
    ] = None,
    arm: Annotated[
        options.Many,
        typer.Option(
            "--arm", metavar="ARM", help="Only this arm: bare, team or expert. Can repeat."
        ),
    ] = None,
    settings: "Settings",
) -> None:
    """Print every prompt as JSON Lines. Add `reply` to each line, and replay:// reads the file."""
    from embedeval_dagster.cases.discovery import select_cases
    from embedeval_dagster.cases.prompt import build_prompt
    from embedeval_dagster.errors import UserError
    from embedeval_dagster.packs.load import load_pack

    specs = {"bare": None, "team": pack, "expert": "expert"}
    names = [name.lower() for name in arm or specs]
    if unknown := [name for name in names if name not in specs]:
        raise UserError(f"There is no arm {unknown[0]!r}. Give --arm bare, team or expert.")
    packs = {name: None if name == "bare" else load_pack(specs[name], settings) for name in names}
    for chosen in select_cases(settings):
        for name, loaded in packs.items():
            prompt = build_prompt(chosen, loaded)
            row = {"case_id": chosen.id, "arm": name, "prompt_hash": prompt.hash}
            typer.echo(json.dumps({**row, "prompt": prompt.text}))
