"""A file system in memory, and the commands that tasks change it with."""

import getopt
import posixpath
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from typing import Literal

from embedeval_dagster.grading.verdict import Ungraded

_MOST_FILES = 1000


@dataclass(frozen=True)
class File:
    kind: Literal["file", "folder", "link", "binary"] = "file"
    # What tells it from other files: a file's text, a link's target, a binary's sources.
    content: str = ""
    mode: int = 0o644
    # `cp -a` keeps the build user as the owner.
    owner: str = "root"
    group: str = "root"
    # Names of the package QA tests that it fails, such as "ldflags".
    flaws: tuple[str, ...] = ()


FOLDER = File("folder", mode=0o755)


class CommandError(Exception):
    """The command ends with a status other than 0."""


class FileSystem:
    def __init__(self) -> None:
        self.files = {"/": FOLDER}
        self.cwd = "/"

    def absolute(self, path: str) -> str:
        if len(path) > 1000:
            raise CommandError("File name too long")
        return "/" + posixpath.normpath(posixpath.join(self.cwd, path)).lstrip("/")

    def find(self, path: str) -> File | None:
        return self.files.get(self.absolute(path))

    def is_folder(self, path: str) -> bool:
        return (self.find(path) or File()).kind == "folder"

    def read(self, path: str, follow: bool = True) -> File:
        file = self.find(path)
        for _ in range(8):
            if follow and file and file.kind == "link":
                path = posixpath.join(posixpath.dirname(path), file.content)
                file = self.find(path)
        if file is None:
            raise CommandError(f"cannot stat '{path}': No such file or directory")
        return file

    def write(self, path: str, file: File, parents: bool = False) -> None:
        path = self.absolute(path)
        if not path.startswith("/build"):
            raise CommandError(f"cannot create '{path}' on the build host: Permission denied")
        if len(self.files) > _MOST_FILES:
            raise Ungraded(f"The tasks make over {_MOST_FILES:,} files.")
        parent = posixpath.dirname(path)
        if not self.is_folder(parent):
            if not parents or self.find(parent):
                raise CommandError(f"cannot create '{path}': No such file or directory")
            self.write(parent, FOLDER, parents=True)
        self.files[path] = file

    def under(self, path: str) -> dict[str, File]:
        """The path and all below it, by what follows the path."""
        root = self.absolute(path)
        found = {
            name: file for name, file in self.files.items() if f"{name}/".startswith(f"{root}/")
        }
        return {name.removeprefix(root): file for name, file in sorted(found.items())}

    def glob(self, pattern: str) -> list[str]:
        wanted = self.absolute(pattern)
        found = sorted(name for name in self.files if matches(name, wanted))
        return found if pattern.startswith("/") else [posixpath.relpath(f, self.cwd) for f in found]

    def install(self, arguments: list[str]) -> None:
        options, paths = parse_options(arguments, "cdDpvTm:o:g:t:")
        owner, group = options.get("-o", "root"), options.get("-g", "root")
        mode = _octal(options.get("-m", "755"))
        if "-d" in options:
            for path in paths:
                self.write(path, File("folder", "", mode, owner, group), parents=True)
            return
        if "-D" in options and "-t" in options and not self.is_folder(options["-t"]):
            self.write(options["-t"], FOLDER, parents=True)
        for source, target in self._pairs(paths, options):
            file = self.read(source)
            if file.kind == "folder":
                raise CommandError(f"omitting directory '{source}'")
            copy = File(file.kind, file.content, mode, owner, group, file.flaws)
            self.write(target, copy, parents="-D" in options)

    def mkdir(self, arguments: list[str]) -> None:
        options, paths = parse_options(arguments, "pvm:")
        for path in paths:
            if not self.is_folder(path):
                folder = replace(FOLDER, mode=_octal(options.get("-m", "755")))
                self.write(path, folder, parents="-p" in options)

    def cp(self, arguments: list[str]) -> None:
        long = ["preserve=", "no-preserve=", "no-dereference", "recursive"]
        options, paths = parse_options(arguments, "adfpvrRPLTt:", long)
        recursive = options.keys() & {"-a", "-r", "-R", "--recursive"}
        keeps_links = recursive or options.keys() & {"-d", "-P", "--no-dereference"}
        keeps_owner = "ownership" not in options.get("--no-preserve", "") and (
            options.keys() & {"-a", "-p"} or "ownership" in options.get("--preserve", "")
        )
        for source, target in self._pairs(paths, options):
            if self.read(source, follow=False).kind == "folder" and not recursive:
                raise CommandError(f"-r not specified; omitting directory '{source}'")
            for rest in self.under(source):
                file = self.read(source + rest, follow="-L" in options or not keeps_links)
                copy = file if keeps_owner else replace(file, owner="root", group="root")
                self.write(target + rest, copy)

    def mv(self, arguments: list[str]) -> None:
        paths = parse_options(arguments, "fv")[1]
        self.cp(["-a", *paths])
        self.rm(["-r", *paths[:-1]])

    def rm(self, arguments: list[str]) -> None:
        options, paths = parse_options(arguments, "rRfv")
        for path in paths:
            if "-f" not in options:
                self.read(path, follow=False)
            if self.is_folder(path) and not options.keys() & {"-r", "-R"}:
                raise CommandError(f"cannot remove '{path}': Is a directory")
            for rest in self.under(path):
                del self.files[self.absolute(path) + rest]

    def rmdir(self, arguments: list[str]) -> None:
        options, paths = parse_options(arguments, "pv", ["ignore-fail-on-non-empty", "parents"])
        for path in paths:
            self.read(path)
            if len(self.under(path)) == 1:
                self.rm(["-r", path])
                parent = posixpath.dirname(self.absolute(path))
                if options.keys() & {"-p", "--parents"}:
                    self.rmdir([*options, parent])
            elif "--ignore-fail-on-non-empty" not in options:
                raise CommandError(f"failed to remove '{path}': Directory not empty")

    def ln(self, arguments: list[str]) -> None:
        options, paths = parse_options(arguments, "sfnrvT")
        for source, target in self._pairs(paths, options):
            if self.find(target) and "-f" not in options:
                raise CommandError(f"failed to create link '{target}': File exists")
            if "-r" in options:
                folder = posixpath.dirname(self.absolute(target))
                source = posixpath.relpath(self.absolute(source), folder)
            self.write(target, File("link", source) if "-s" in options else self.read(source))

    def chmod(self, arguments: list[str]) -> None:
        mode, *paths = parse_options(arguments, "v")[1] or [""]
        for path in paths:
            file = self.read(path, follow=False)
            new = file.mode | 0o111 if mode in ("+x", "a+x") else _octal(mode)
            self.write(path, replace(file, mode=new))

    def chown(self, arguments: list[str]) -> None:
        options, (who, *paths) = parse_options(arguments or [""], "Rhv")
        owner, _, group = who.partition(":")
        for path in paths:
            self.read(path, follow=False)
            for rest, file in self.under(path).items():
                if not rest or "-R" in options:
                    changed = replace(file, owner=owner or file.owner, group=group or file.group)
                    self.write(path + rest, changed)

    def chgrp(self, arguments: list[str]) -> None:
        options, (group, *paths) = parse_options(arguments or [""], "Rhv")
        self.chown([*options, f":{group}", *paths])

    def touch(self, arguments: list[str]) -> None:
        for path in parse_options(arguments, "")[1]:
            self.write(path, self.find(path) or File())

    def cd(self, arguments: list[str]) -> None:
        if not arguments or not self.is_folder(arguments[0]):
            raise CommandError(f"can't cd to {' '.join(arguments)}")
        self.cwd = self.absolute(arguments[0])

    def _pairs(self, paths: list[str], options: dict[str, str]) -> list[tuple[str, str]]:
        *sources, target = [*paths, options["-t"]] if "-t" in options else paths or [""]
        if not sources:
            raise CommandError("missing file operand")
        if self.is_folder(target) and "-T" not in options:
            return [(s, f"{target}/{posixpath.basename(s.rstrip('/'))}") for s in sources]
        if len(sources) > 1 or (target.endswith("/") and not self.is_folder(sources[0])):
            raise CommandError(f"target '{target}' is not a directory")
        return [(sources[0], target)]


def matches(path: str, pattern: str) -> bool:
    """Like the shell, where `*` stops at a slash."""
    parts, wanted = path.split("/"), pattern.split("/")
    return len(parts) == len(wanted) and all(map(fnmatchcase, parts, wanted))


def parse_options(
    arguments: list[str], short: str, long: list[str] | None = None
) -> tuple[dict[str, str], list[str]]:
    # Not gnu_getopt, which reads POSIXLY_CORRECT from the environment.
    options: dict[str, str] = {}
    operands: list[str] = []
    while arguments:
        try:
            found, rest = getopt.getopt(arguments, short, long or [])
        except getopt.GetoptError as error:
            raise Ungraded(f"This option is not modelled: {error.opt}") from error
        options.update(found)
        operands += rest[:1]
        arguments = rest[1:]
    return options, operands


def _octal(mode: str) -> int:
    try:
        return int(mode, 8)
    except ValueError:
        raise Ungraded(f"This file mode is not modelled: {mode}") from None
