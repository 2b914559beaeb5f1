"""`embedeval init`."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from embedeval_dagster.cli import options
from embedeval_dagster.errors import UserError

if TYPE_CHECKING:
    from embedeval_dagster.settings import Settings

app = typer.Typer()


@app.command(epilog="Example: embedeval init --model anthropic/claude-sonnet-4-5 --max-cost 20")
def init(
    packs: Annotated[
        list[str] | None,
        typer.Argument(metavar="PACK", help="Files to watch. By default, the repository's."),
    ] = None,
    model: options.Model = None,
    attempts: options.Attempts = None,
    max_cost: options.MaxCost = None,
) -> None:
    """Write embedeval.toml at the root of this repository."""
    from embedeval_dagster.providers.select import provider_for
    from embedeval_dagster.settings import SETTINGS_FILE, find_settings_file, load_settings

    if existing := find_settings_file(Path.cwd()):
        raise UserError(f"{existing} exists already. Edit it, or delete it to start again.")
    settings = load_settings(packs=packs, model=model, attempts=attempts, max_cost=max_cost)
    if settings.model:
        provider_for(settings)  # Refuses a malformed name.
    file = settings.repository / SETTINGS_FILE
    text = _settings_text(settings)
    try:
        file.write_text(text, encoding="utf-8", newline="\n")
    except OSError as error:
        raise UserError(f"Cannot write {file}: {error.strerror}. Mend the folder.") from error
    step = "Run" if settings.model else "Name a model in it, then run"
    typer.echo(f"Wrote {file}. {step} `embedeval measure`, or `embedeval ui` to watch commits.")


def _settings_text(settings: "Settings") -> str:
    from embedeval_dagster.evaluation.conditions import DEFAULT_ATTEMPTS
    from embedeval_dagster.settings import REPLAY_SCHEME

    root, model = settings.repository, settings.model
    if model and Path(recording := model.removeprefix(REPLAY_SCHEME)).is_absolute():
        model = REPLAY_SCHEME + _inside(recording, root)
    # Each entry: its comment, its value, and the example to show when it has none.
    entries = {
        "repository": ("The repository to watch. Paths are relative to this file.", ".", None),
        "branch": ("A commit here that changes a pack is measured.", _branch(settings), "main"),
        "packs": ("The context files.", _packs(settings), ["CLAUDE.md"]),
        "model": (
            "A litellm name, claude-code://NAME or mock. Without it, sensors call nothing.",
            model,
            "anthropic/claude-sonnet-4-5",
        ),
        "attempts": (
            "Answers per case and arm. Unset, `measure` takes 3 and `run` 1.",
            settings.attempts,
            DEFAULT_ATTEMPTS,
        ),
        "max_cost": ("The spending cap of one run, in US dollars.", settings.max_cost, None),
    }
    return "\n".join(
        f"# {comment}\n{'# ' * (value is None)}{name} = "
        f"{json.dumps(example if value is None else value, ensure_ascii=False)}\n"
        for name, (comment, value, example) in entries.items()
    )


def _branch(settings: "Settings") -> str | None:
    """The main line if there is one, since `init` is often run on a branch of its own."""
    from embedeval_dagster.packs.versions import main_branch
    from embedeval_dagster.repository import git

    with suppress(UserError):
        return (
            settings.branch
            or main_branch(settings.repository)
            or os.fsdecode(git(settings.repository, "symbolic-ref", "--short", "HEAD").strip())
        )
    return None


def _packs(settings: "Settings") -> list[str] | None:
    from embedeval_dagster.packs.load import NoPackError, load_pack

    if not settings.packs:
        with suppress(NoPackError):
            return [load_pack(None, settings).name]
        return None
    for spec in settings.packs:
        load_pack(spec, settings)
    return [_inside(spec, settings.repository) for spec in settings.packs]


def _inside(path: str, root: Path) -> str:
    if not (root / path).is_relative_to(root):
        raise UserError(f"embedeval.toml cannot name {path}, outside {root}. Move it inside.")
    return (root / path).relative_to(root).as_posix()
