"""`embedeval validate`."""

from typing import TYPE_CHECKING, Annotated

import typer

from embedeval_dagster.cli.setting_flags import CHOOSING, with_settings
from embedeval_dagster.errors import ExitCode

if TYPE_CHECKING:
    from embedeval_dagster.grading.validation.proof import Proof
    from embedeval_dagster.settings import Settings

app = typer.Typer()


@app.command(epilog="Example: embedeval validate --cases my-cases --verbose")
@with_settings(CHOOSING, include_private=True)
def validate(
    *,
    settings: "Settings",
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="Show each answer's verdict and CPU time.")
    ] = False,
) -> None:
    """Prove that cases tell right answers from wrong ones. Exits 1 on any miss."""
    from embedeval_dagster.cases.discovery import select_cases
    from embedeval_dagster.grading.fingerprint import team_build_hash
    from embedeval_dagster.grading.validation.proof import prove_all
    from embedeval_dagster.packs.factors import load_factors

    chosen = select_cases(settings)
    team_build_hash(settings.build)  # A bad [build] is no fault of the cases.
    factors = [*load_factors(), *load_factors(settings.factors)]
    valid = gradings = 0
    for proof in prove_all(chosen, frozenset(factor.id for factor in factors), settings.build):
        _print(proof, verbose)
        valid += proof.holds
        gradings += len(proof.gradings)
    typer.echo(f"{valid} of {len(chosen)} cases are valid; {gradings} answers graded.")
    if any(c.text_checked for c in chosen):
        typer.echo("Text-checked cases were tried with their reference alone.")
    if valid < len(chosen):
        raise typer.Exit(ExitCode.CHECK_FAILED)


def _print(proof: "Proof", verbose: bool) -> None:
    from embedeval_dagster.cli.verdicts import TEXT_CHECKED, headline, indented_detail

    mark = TEXT_CHECKED * proof.case.text_checked
    typer.echo(f"{proof.case.id}: {'ok' if proof.holds else 'INVALID'}{mark}")
    for problem in proof.problems:
        typer.echo(f"  MISS {problem}")
    for grading in proof.gradings:
        sample, verdict = grading.sample, grading.verdict
        got = headline(verdict, proof.case.text_checked)
        cpu = f"{grading.cpu_seconds * 1000:4.0f} ms " if verbose else ""
        if grading.missed:
            wanted = f"{sample.outcome} {sample.check or ''}".strip()
            typer.echo(f"  MISS {cpu}{sample.name} must {wanted}, but got {got}")
        elif verbose:
            typer.echo(f"  ok   {cpu}{sample.name}: {got}")
        if verdict.detail and (grading.missed or (verbose and sample.check)):
            typer.echo(indented_detail(verdict, 7))
