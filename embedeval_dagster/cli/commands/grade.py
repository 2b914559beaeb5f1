"""`embedeval grade`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from embedeval_dagster.cli import options
from embedeval_dagster.errors import ExitCode

app = typer.Typer()


@app.command("grade", epilog="Example: embedeval grade dma-001 answer.c reply.md")
def grade_files(
    case_id: Annotated[str, typer.Argument(help="The case, as `embedeval list` names it.")],
    files: Annotated[list[Path], typer.Argument(help="Plain code, or a model's whole reply.")],
    cases: options.Cases = None,
    as_json: options.Json = False,
) -> None:
    """Grade answers by hand. Exits 1 unless all of them pass."""
    from embedeval_dagster.cases.discovery import select_cases
    from embedeval_dagster.cli.verdicts import headline, indented_detail
    from embedeval_dagster.errors import UserError
    from embedeval_dagster.grading.extract import extract_code
    from embedeval_dagster.grading.grader import grade, prepare
    from embedeval_dagster.settings import load_settings
    from embedeval_dagster.text import read_text

    settings = load_settings(cases=cases, case=[case_id])
    # A case asked for by name is wanted whatever embedeval.toml filters on.
    unfiltered = settings.model_copy(update={"category": (), "platform": (), "difficulty": ()})
    chosen = select_cases(unfiltered)
    if not chosen:
        raise UserError(f"There is no case {case_id}. See `embedeval list`.")
    answers = [extract_code(read_text(file), chosen[0]) for file in files]
    prepare(chosen)
    verdicts = [grade(chosen[0], answer, settings.build) for answer in answers]

    if as_json:
        rows = [
            {"file": str(file), **verdict.model_dump(mode="json", exclude={"facts"})}
            for file, verdict in zip(files, verdicts, strict=True)
        ]
        typer.echo(json.dumps(rows, indent=2))
    else:
        for file, verdict in zip(files, verdicts, strict=True):
            typer.echo(f"{file}: {headline(verdict)}\n{indented_detail(verdict, 2)}".rstrip())
    if any(verdict.outcome != "pass" for verdict in verdicts):
        raise typer.Exit(ExitCode.CHECK_FAILED)
