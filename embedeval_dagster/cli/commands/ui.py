"""`embedeval ui`."""

from typing import Annotated

import typer

from embedeval_dagster.cli.code_location import launcher
from embedeval_dagster.errors import UserError
from embedeval_dagster.plurals import dollars

app = typer.Typer()


@app.command(epilog="Example: embedeval ui --port 3000")
def ui(
    port: Annotated[
        int, typer.Option("--port", "-p", metavar="PORT", min=1, max=65535, help="On 127.0.0.1.")
    ] = 3000,
) -> None:
    """Open Dagster on this store, with its sensors and weekly schedule. Ctrl-C stops it."""
    from filelock import FileLock, Timeout

    from embedeval_dagster.cli.servers import ADDRESS, is_served, serve
    from embedeval_dagster.packs.versions import configured_packs, working_pack
    from embedeval_dagster.providers.select import provider_for
    from embedeval_dagster.reports.document import printable
    from embedeval_dagster.settings import load_settings

    settings = load_settings()
    if is_served(port):
        raise UserError(f"Port {port} is in use. Choose another with --port.")
    notice = "No model is configured: the sensors will skip, and `mock` is there to try."
    if settings.model:
        provider_for(settings)  # Refuses a malformed name now, not in the first run.
        notice = (
            f"Each new version of a watched pack is measured with {settings.model}, "
            f"for at most {dollars(settings.max_cost)}."
        )
    packs = []
    for spec in configured_packs(settings):
        try:
            packs.append(working_pack(spec, settings))
        except UserError as error:
            typer.echo(printable(f"Warning: {error}"), err=True)
    variables = launcher().prepare_instance(packs, settings)
    try:
        # Two daemons on one instance would both act on every commit.
        only_one = FileLock(settings.home / "ui.lock").acquire(blocking=False)
    except Timeout as error:
        raise UserError(
            f"`embedeval ui` already runs on {settings.home}. Use that one, or stop it first."
        ) from error
    with only_one:
        for pack in packs:
            typer.echo(printable(f"{pack.name} is the partition {pack.hash}."), err=True)
        typer.echo(printable(notice), err=True)
        typer.echo("Starting Dagster...", err=True)
        address = f"http://{ADDRESS}:{port}"
        serve(variables, port, lambda: typer.echo(f"Dagster is at {address} (Ctrl-C stops it)"))
