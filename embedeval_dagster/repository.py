"""The user's git repository: where it begins, and how git is asked about it."""

import os
import subprocess
from pathlib import Path

from embedeval_dagster.errors import UserError

# Git hooks export these, and they would point git at another repository than the one asked for.
_REDIRECTING_VARIABLES = {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"}


class GitError(UserError):
    """Git ran and said no."""


def absolute(path: str | Path, base: Path = Path()) -> Path:
    """Links are not resolved: CLAUDE.md is often one, and its name decides what loads with it."""
    return Path(os.path.abspath(base / os.path.expanduser(path)))  # noqa: PTH100, PTH111


def repository_root(folder: Path) -> Path | None:
    """The nearest folder with a .git, from an absolute `folder` upwards."""
    return next((f for f in (folder, *folder.parents) if os.path.lexists(f / ".git")), None)


def is_inside(path: Path, root: Path) -> bool:
    """Where links really lead counts. .git is outside: CI keeps its access token there."""
    real, real_root = Path(os.path.realpath(path)), Path(os.path.realpath(root))
    return real.is_relative_to(real_root) and not any(
        part.casefold() == ".git" for part in real.relative_to(real_root).parts
    )


def git(folder: Path, *arguments: str) -> bytes:
    environment = {k: v for k, v in os.environ.items() if k not in _REDIRECTING_VARIABLES}
    try:
        done = subprocess.run(
            ["git", "-C", str(folder), *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env=environment,
        )
    except OSError as error:
        raise UserError(f"Cannot run git: {error.strerror}. Install it.") from error
    if done.returncode:
        raise GitError(f"git failed in {folder}: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


def resolve_commit(root: Path, revision: str) -> str:
    """The full id of the commit that a branch, tag or other revision names."""
    git(root, "rev-parse", "--git-dir")  # Lets git say so when the fault is not the revision's.
    try:
        commit = git(root, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    except GitError as error:
        raise UserError(
            f"{root} has no commit {revision!r}. Check the name; in a shallow clone, fetch it."
        ) from error
    return commit.decode().strip()
