"""`embedeval list`."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from embedeval_dagster.cli import options
from embedeval_dagster.cli.setting_flags import CHOOSING, UPSTREAM, with_settings

if TYPE_CHECKING:
    from embedeval_dagster.settings import Settings

app = typer.Typer()


@app.command("list", epilog="Example: embedeval list --category dma --category uart")
@with_settings(CHOOSING | UPSTREAM, include_private=True)
def list_cases(
    *,
    settings: "Settings",
    as_json: options.Json = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="Show each case's folder.")
    ] = False,
) -> None:
    """List the cases."""
    # The engine is imported inside commands, so that --help stays quick.
    from embedeval_dagster.cases.discovery import select_cases
    from embedeval_dagster.reports.document import printable

    chosen = select_cases(settings)
    if as_json:
        fields = {"id", "category", "platform", "difficulty", "title", "factors", "path"}
        fields |= {"text_checked", "tier", "visibility", "created_date"}
        typer.echo(
            json.dumps([c.model_dump(mode="json", include=fields) for c in chosen], indent=2)
        )
        return
    width = max(len(c.id) for c in chosen)
    platform_width = max(10, *(len(c.platform) for c in chosen))
    rows = (
        f"{c.id:{width}}  {c.platform:{platform_width}}  {c.difficulty:6}  {c.title}"
        + " (text-checked)" * c.text_checked
        + " (private)" * (c.visibility == "private")
        + f"\n  {c.path}" * verbose
        for c in chosen
    )
    typer.echo(printable("\n".join(rows)))
    categories = {c.category for c in chosen}
    typer.echo(f"Cases: {len(chosen):,}. Categories: {len(categories):,}.", err=True)
