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
    case_id: Annotated[
        str, typer.Argument(metavar="CASE_ID", help="The case, as `embedeval list` names it.")
    ],
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE", help="Plain code, or a model's whole reply.")
    ],
    cases: options.Cases = None,
    as_json: options.Json = False,
) -> None:
    """Grade answers by hand. Exits 1 unless all of them pass."""
    from embedeval_dagster.cases.discovery import select_cases
    from embedeval_dagster.cli.verdicts import headline, indented_detail
    from embedeval_dagster.grading.extract import extract_code
    from embedeval_dagster.grading.grader import grade, prepare
    from embedeval_dagster.settings import load_settings
    from embedeval_dagster.text import read_text

    settings = load_settings(cases=cases, case=[case_id], include_private=True)
    # A case asked for by name is wanted whatever embedeval.toml filters on.
    lifted: dict[str, object] = dict.fromkeys(("category", "platform", "difficulty", "tier"), ())
    lifted |= dict.fromkeys(("visibility", "after_date"))
    [case] = select_cases(settings.model_copy(update=lifted))
    answers = [extract_code(read_text(file), case) for file in files]
    prepare([case])
    verdicts = [grade(case, answer, settings.build) for answer in answers]

    if as_json:
        rows = [
            {"file": str(file), **verdict.model_dump(mode="json", exclude={"facts"})}
            | {"text_checked": case.text_checked}
            for file, verdict in zip(files, verdicts, strict=True)
        ]
        typer.echo(json.dumps(rows, indent=2))
    else:
        for file, verdict in zip(files, verdicts, strict=True):
            got = headline(verdict, case.text_checked)
            typer.echo(f"{file}: {got}\n{indented_detail(verdict, 2)}".rstrip())
    if any(verdict.outcome != "pass" for verdict in verdicts):
        raise typer.Exit(ExitCode.CHECK_FAILED)
