"""A project's files, from the working tree or from a commit, with no way out of the project."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from embedeval_dagster.errors import UserError
from embedeval_dagster.repository import GitError, git, is_inside
from embedeval_dagster.text import MEGABYTE

ROOT = PurePosixPath()
_MAX_LINKS = 40
_GIT_LINK_MODE = "120000"


class Kind(Enum):
    FILE = auto()
    FOLDER = auto()
    LINK = auto()


class UnreachableError(Exception):
    """A path leads to nothing that may be read. The message says why."""


class AbsentError(UnreachableError):
    """A path leads to nothing at all."""


class Tree(ABC):
    """Paths are relative to `root`. Links are followed here, the same way for every source."""

    def __init__(self, root: Path) -> None:
        self.root = root

    @abstractmethod
    def children(self, folder: PurePosixPath) -> dict[str, Kind]:
        """The entries of a resolved folder."""

    @abstractmethod
    def read(self, file: PurePosixPath) -> bytes | None:
        """A resolved file's content, or None when it is over a megabyte."""

    @abstractmethod
    def link_target(self, link: PurePosixPath) -> str: ...

    @abstractmethod
    def files(self) -> list[str]:
        """Every file of the project."""

    def is_ignored(self, path: PurePosixPath) -> bool:
        return False

    def resolve(self, path: PurePosixPath) -> tuple[PurePosixPath, Kind]:
        """Where a path really leads, one step at a time, so that no step leaves the project."""
        here, kind, links = ROOT, Kind.FOLDER, 0
        steps = self._steps(path)
        while steps:
            step = steps.pop()
            if step.casefold() == ".git" or (step == ".." and here == ROOT):
                raise UnreachableError("outside the repository's files")
            if kind is not Kind.FOLDER:
                raise AbsentError("no such file")
            if step == "..":
                here = here.parent
                continue
            found = self.children(here).get(step)
            if found is None:
                raise AbsentError("no such file")
            if found is not Kind.LINK:
                here, kind = here / step, found
                continue
            if (links := links + 1) > _MAX_LINKS:
                raise UnreachableError("a loop of links")
            target = PurePosixPath(self.link_target(here / step))
            steps += self._steps(target)
            if Path(target).is_absolute():
                here = ROOT
        return here, kind

    def walk(self, folder: PurePosixPath) -> Iterator[PurePosixPath]:
        """The paths below a folder by name, through links, with each real folder entered once."""
        entered = set()
        pending = [folder]
        while pending:
            path = pending.pop()
            try:
                real, kind = self.resolve(path)
            except UnreachableError:
                real, kind = path, Kind.LINK
            if kind is not Kind.FOLDER:
                yield path
            elif real not in entered:
                entered.add(real)
                pending += [path / name for name in sorted(self.children(real), reverse=True)]

    def _steps(self, path: PurePosixPath) -> list[str]:
        """The parts of a path, last first. An absolute one must begin with the root."""
        if not Path(path).is_absolute():
            return list(reversed(path.parts))
        for root in (self.root, self.root.resolve()):
            if Path(path).is_relative_to(root):
                return list(reversed(Path(path).relative_to(root).parts))
        raise UnreachableError("outside the repository's files")


class WorkingTree(Tree):
    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self._in_git = (root / ".git").exists()
        self._listings: dict[PurePosixPath, dict[str, Kind]] = {}

    def children(self, folder: PurePosixPath) -> dict[str, Kind]:
        if folder not in self._listings:
            self._listings[folder] = dict(self._list(folder))
        return self._listings[folder]

    def _list(self, folder: PurePosixPath) -> Iterator[tuple[str, Kind]]:
        with suppress(FileNotFoundError, NotADirectoryError):
            for entry in list(os.scandir(self.root / folder)):
                if entry.is_symlink() or str(folder / entry.name) in self._links_saved_as_text:
                    yield entry.name, Kind.LINK
                elif entry.is_dir():
                    yield entry.name, Kind.FOLDER
                elif entry.is_file():  # Not a pipe or a device, which could block for ever.
                    yield entry.name, Kind.FILE

    def read(self, file: PurePosixPath) -> bytes | None:
        if not is_inside(self.root / file, self.root):  # A Windows junction looks like a folder.
            raise UserError(f"{file} is outside {self.root}. Move it inside.")
        with (self.root / file).open("rb") as stream:
            data = stream.read(MEGABYTE + 1)
        return data if len(data) <= MEGABYTE else None

    def link_target(self, link: PurePosixPath) -> str:
        path = self.root / link
        if path.is_symlink():
            return path.readlink().as_posix()
        return os.fsdecode(self.read(link) or b"")

    def files(self) -> list[str]:
        if self._in_git:
            return _records(git(self.root, "ls-files", "-z", "--recurse-submodules")) + _records(
                git(self.root, "ls-files", "-z", "--others", "--exclude-standard")
            )
        return [path.relative_to(self.root).as_posix() for path in self.root.rglob("*.*")]

    def is_ignored(self, path: PurePosixPath) -> bool:
        try:
            return self._in_git and bool(git(self.root, "check-ignore", "--", f"./{path}"))
        except GitError:
            return False

    @cached_property
    def _links_saved_as_text(self) -> set[str]:
        """Git on Windows checks a link out as a file that holds the target's name."""
        with suppress(UserError):
            if self._in_git and git(self.root, "config", "--bool", "core.symlinks") == b"false\n":
                staged = _records(git(self.root, "ls-files", "-z", "--stage"))
                return {r.split("\t", 1)[1] for r in staged if r.startswith(_GIT_LINK_MODE)}
        return set()


class _Blob(NamedTuple):
    repository: Path
    id: str


class CommitTree(Tree):
    """Reads git's objects, so nothing is checked out."""

    def __init__(self, root: Path, commit: str) -> None:
        super().__init__(root)
        self._listings: dict[str, dict[str, Kind]] = {}
        self._blobs: dict[str, _Blob] = {}
        self._index(root, commit, prefix="")

    def _index(self, repository: Path, commit: str, prefix: str) -> None:
        for record in _records(git(repository, "ls-tree", "-r", "-t", "-z", commit)):
            details, inner_path = record.split("\t", 1)
            mode, object_type, object_id = details.split()
            path = prefix + inner_path
            kind = Kind.FOLDER
            if object_type == "blob":
                kind = Kind.LINK if mode == _GIT_LINK_MODE else Kind.FILE
                self._blobs[path] = _Blob(repository, object_id)
            elif object_type == "commit" and self._is_checked_out(self.root / path):
                with suppress(GitError):  # Not fetched: its files are reported as missing.
                    self._index(self.root / path, object_id, f"{path}/")
            folder, _, name = path.rpartition("/")
            self._listings.setdefault(folder or ".", {})[name] = kind

    def _is_checked_out(self, submodule: Path) -> bool:
        return is_inside(submodule, self.root) and (submodule / ".git").exists()

    def children(self, folder: PurePosixPath) -> dict[str, Kind]:
        return self._listings.get(str(folder), {})

    def read(self, file: PurePosixPath) -> bytes | None:
        blob = self._blobs[str(file)]
        if int(git(blob.repository, "cat-file", "-s", blob.id)) > MEGABYTE:
            return None
        return git(blob.repository, "cat-file", "blob", blob.id)

    def link_target(self, link: PurePosixPath) -> str:
        return os.fsdecode(self.read(link) or b"")

    def files(self) -> list[str]:
        return list(self._blobs)


def _records(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]
