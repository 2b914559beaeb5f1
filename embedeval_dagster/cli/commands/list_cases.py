"""`embedeval list`."""

import json
from typing import Annotated

import typer

from embedeval_dagster.cli import options

app = typer.Typer()


@app.command("list", epilog="Example: embedeval list --category dma --category uart")
def list_cases(
    cases: options.Cases = None,
    case: options.CaseIds = None,
    category: options.Categories = None,
    platform: options.Platforms = None,
    difficulty: options.Difficulties = None,
    tier: options.Tiers = None,
    visibility: options.Visibility = None,
    after_date: options.AfterDate = None,
    private_cases: options.PrivateCases = None,
    as_json: options.Json = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="Show each case's folder.")
    ] = False,
) -> None:
    """List the cases."""
    # The engine is imported inside commands, so that --help stays quick.
    from embedeval_dagster.cases.discovery import select_cases
    from embedeval_dagster.reports.document import printable
    from embedeval_dagster.settings import load_settings

    chosen = select_cases(
        load_settings(
            cases=cases,
            case=case,
            category=category,
            platform=platform,
            difficulty=difficulty,
            tier=tier,
            visibility=visibility,
            after_date=after_date,
            private_cases=private_cases,
            include_private=True,
        )
    )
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
