"""The two sides of an edit: the pack on disk, and the one that it replaces."""

from pathlib import Path

from embedeval_dagster.errors import UserError
from embedeval_dagster.packs.load import NoPackError, load_pack
from embedeval_dagster.packs.model import EXAMPLE, EXPERT, Pack
from embedeval_dagster.repository import GitError, absolute, git, repository_root, resolve_commit
from embedeval_dagster.settings import Settings


def load_edit(spec: str | None, base: str, settings: Settings) -> tuple[Pack | None, Pack | None]:
    """Before and after. One is None when the edit adds or removes the context file."""
    if spec and spec.casefold() in (EXPERT, EXAMPLE) and not _is_file(base):
        raise UserError(f"The {spec} pack has no revisions here. Give --base a file.")
    before = _base_pack(spec, base, settings)
    try:
        return before, load_pack(spec, settings)
    except NoPackError:
        # Only git can show that the file was removed rather than misspelt.
        if before is None or before.commit is None:
            raise
        return before, None


def same_prompts(before: Pack | None, after: Pack | None) -> bool:
    """Prompts carry the text trimmed, so space around it is no edit."""
    return bool(before and after and before.text.strip() == after.text.strip())


def _is_file(base: str) -> bool:
    return base.casefold() in (EXPERT, EXAMPLE) or absolute(base).is_file()


def _base_pack(spec: str | None, base: str, settings: Settings) -> Pack | None:
    if _is_file(base):
        return load_pack(base, settings)
    place = absolute(spec or next(iter(settings.packs), settings.repository))
    root = repository_root(place)
    if root is None:
        raise UserError(
            f"--base {base} is no file, and {place} is in no git repository. "
            "Give the path of the earlier version."
        )
    _check_revision(root, base)
    try:
        return load_pack(spec, settings, base)
    except NoPackError:
        return None


def _check_revision(root: Path, base: str) -> None:
    """A base that was not fetched must not pass for one that had no context file."""
    try:
        resolve_commit(root, base)
    except GitError:
        raise
    except UserError as error:
        step = "Check the name."
        if git(root, "rev-parse", "--is-shallow-repository").strip() == b"true":
            step = (
                "This clone is shallow: run `git fetch --depth=1 origin BRANCH` with the base's "
                "branch or commit, then give --base FETCH_HEAD."
            )
        raise UserError(
            f"--base {base} is neither a file nor a commit of {root}. {step}"
        ) from error
