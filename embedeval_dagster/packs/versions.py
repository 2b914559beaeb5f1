"""Which commit a pack belongs to, and which packs the watched branch holds."""

from contextlib import suppress
from pathlib import Path

from embedeval_dagster.errors import UserError
from embedeval_dagster.packs.load import NoPackError, load_pack
from embedeval_dagster.packs.model import Pack
from embedeval_dagster.repository import absolute, git, repository_root, resolve_commit
from embedeval_dagster.settings import Settings

USUAL_BRANCHES = ("main", "master")


def configured_packs(settings: Settings) -> tuple[str | None, ...]:
    return settings.packs or (None,)


def watched_commit(settings: Settings) -> str:
    """The tip of the configured branch. Not HEAD by default: a checkout must not start spending."""
    root = repository_root(settings.repository)
    if root is None:
        raise UserError(
            f"{settings.repository} is in no git repository. Set `repository` in embedeval.toml."
        )
    if branch := settings.branch or main_branch(root):
        return resolve_commit(root, branch)
    raise UserError(f"{root} has no branch main or master. Set `branch` in embedeval.toml.")


def main_branch(root: Path) -> str | None:
    for branch in USUAL_BRANCHES:
        with suppress(UserError):
            resolve_commit(root, branch)
            return branch
    return None


def pack_name(spec: str, settings: Settings) -> str:
    """The name that a pack's history is under. A file that is gone is taken by its word."""
    try:
        return load_pack(spec, settings).name
    except NoPackError:
        return Path(spec).as_posix()


def committed_pack(spec: str | None, settings: Settings, revision: str) -> Pack:
    """The pack at a revision, under the commit that last changed it."""
    pack = load_pack(spec, settings, revision)
    place = spec or configured_packs(settings)[0] or settings.repository
    root = repository_root(absolute(place))
    if root and pack.commit:
        paths = [f":(literal){source.path}" for source in pack.sources if source.taken]
        with suppress(UserError):
            last = git(root, "rev-list", "-1", pack.commit, "--", *paths).decode().strip()
            # A removed rule or a link's target changes the pack and is not among its sources.
            if last != pack.commit and load_pack(spec, settings, last).hash == pack.hash:
                return pack.model_copy(update={"commit": last})
    return pack


def working_pack(spec: str | None, settings: Settings) -> Pack:
    """The pack on disk, with its commit unless it has been edited since."""
    pack = load_pack(spec, settings)
    with suppress(UserError):
        if (committed := committed_pack(spec, settings, "HEAD")).hash == pack.hash:
            return committed
    return pack


def current_pack(spec: str | None, settings: Settings) -> Pack:
    """The pack on the watched branch; outside git, the one on disk."""
    if repository_root(settings.repository) is None:
        return load_pack(spec, settings)
    return committed_pack(spec, settings, watched_commit(settings))
