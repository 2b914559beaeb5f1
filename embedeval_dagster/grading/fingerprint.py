"""Hashes of what a verdict depends on, so that a change to any of it regrades."""

import hashlib
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path

from embedeval_dagster.errors import UserError
from embedeval_dagster.house_rules import TeamBuild

_TOOLS = ("ziglang", "unicorn", "kconfiglib", "devicetree", "oelint-parser")


def files_hash(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for file in sorted(files):
        digest.update(file.name.encode() + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()[:16]


@cache
def grader_version() -> str:
    """Taken from the grader's own files, since a number raised by hand gets forgotten."""
    files = (p for p in Path(__file__).parent.rglob("*.*") if p.is_file() and p.suffix != ".pyc")
    return " ".join([files_hash(files), *map(version, _TOOLS)])


def headers_in(folder: Path) -> dict[str, Path]:
    """The headers below a folder, by the name that an #include gives them."""
    return {p.relative_to(folder).as_posix(): p.absolute() for p in sorted(folder.rglob("*.h"))}


def team_headers(build: TeamBuild) -> dict[str, Path]:
    return {n: p for folder in reversed(build.include_dirs) for n, p in headers_in(folder).items()}


def team_build_hash(build: TeamBuild) -> str:
    for path in (*build.include_dirs, *build.sources):
        if not path.exists():
            raise UserError(f"{path} does not exist. Mend [build] in embedeval.toml.")
    headers = team_headers(build)
    return " ".join([files_hash([*headers.values(), *build.sources]), *headers])
