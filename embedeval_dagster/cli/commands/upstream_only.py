"""Commands that only Ecro/embedeval has. An old script learns what to use instead."""

import typer

from embedeval_dagster.errors import UserError

app = typer.Typer()

INSTEAD = {
    "agent": "`embedeval run --feedback-rounds N` returns build errors to the model.",
    "categories": "`embedeval list --json` gives each case's category.",
    "guide": "`embedeval context-diagnose` says what a pack lacks.",
    "refresh-tracker": "`embedeval run --retest-only` finds changed cases by itself.",
    "report": "`embedeval context-compare --output report.md` writes a report.",
    "sensitivity": "`embedeval explain` measures what each section of a pack does.",
    "validate-metadata": "`embedeval list` checks every metadata.yaml.",
}


def _refuse(context: typer.Context) -> None:
    name = str(context.info_name)
    raise UserError(f"`{name}` is a command of upstream's that this tool lacks. {INSTEAD[name]}")


for _name in INSTEAD:
    app.command(
        _name,
        hidden=True,
        add_help_option=False,
        context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
    )(_refuse)
