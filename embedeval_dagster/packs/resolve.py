"""One context file -> all the text that an agent would load with it, in the agent's order."""

import os
import posixpath
from functools import cache
from pathlib import PurePosixPath

from embedeval_dagster.errors import UserError
from embedeval_dagster.packs.markup import read_page, split_front_matter
from embedeval_dagster.packs.model import PackSource
from embedeval_dagster.packs.scopes import covers_c, scope_patterns
from embedeval_dagster.packs.trees import AbsentError, Kind, Tree, UnreachableError
from embedeval_dagster.text import MEGABYTE, decode_text

CLAUDE_FILES = ("CLAUDE.md", ".claude/CLAUDE.md")
AGENTS_FILE = "AGENTS.md"
COPILOT_FILE = ".github/copilot-instructions.md"
# In the order of preference.
CONTEXT_FILES = (*CLAUDE_FILES, AGENTS_FILE, COPILOT_FILE)

MAX_HOPS = 4
MAX_FILES = 1000
_PERSONAL_FILE = "CLAUDE.local.md"
_PROSE_SUFFIXES = (".md", ".markdown", ".mdc", ".txt", ".rst", ".c", ".h")


def resolve_pack(tree: Tree, entry: PurePosixPath) -> tuple[str, list[PackSource]]:
    """The text, and every file that was considered. `entry` must be a readable file."""
    project = entry.parent.parent if entry.parent.name in (".claude", ".github") else entry.parent
    name = str(entry.relative_to(project))
    loader = _Loader(tree, entry, project)
    claude_files = [project / file for file in CLAUDE_FILES if exists(tree, project / file)]

    if name == COPILOT_FILE:
        loader.take(entry, "the context file", hops=None)
        loader.take_copilot_instructions(project / ".github/instructions")
    elif name in CLAUDE_FILES:
        for file in claude_files:
            loader.take(file, "the context file")
        loader.take_claude_rules(project)
    elif name == AGENTS_FILE:
        for folder in reversed(project.parents):
            if exists(tree, folder / AGENTS_FILE):
                loader.take(folder / AGENTS_FILE, "in a folder above the context file")
        loader.take(entry, "the context file")
        # Beside a different CLAUDE.md, this file is for agents that know nothing of .claude/.
        if all(_same_file(tree, file, entry) for file in claude_files):
            loader.take_claude_rules(project)
    else:
        loader.take(entry, "the context file")
    return loader.text(), list(loader.sources.values())


def exists(tree: Tree, path: PurePosixPath) -> bool:
    """True for a link that may not be followed too, so that it is reported."""
    try:
        tree.resolve(path)
    except UnreachableError as error:
        return not isinstance(error, AbsentError)
    return True


def _same_file(tree: Tree, one: PurePosixPath, other: PurePosixPath) -> bool:
    try:
        return tree.resolve(one) == tree.resolve(other)
    except UnreachableError:
        return False


def _files_below(tree: Tree, project: PurePosixPath) -> list[str]:
    """Named as a rule's globs name them: from the folder that holds the context file."""
    prefix = f"{project}/".removeprefix("./")
    return [file.removeprefix(prefix) for file in tree.files() if file.startswith(prefix)]


class _Loader:
    def __init__(self, tree: Tree, entry: PurePosixPath, project: PurePosixPath) -> None:
        self.sources: dict[str, PackSource] = {}
        self._tree = tree
        self._project_files = cache(lambda: _files_below(tree, project))
        # Ignored files are personal, or secrets. A pack that is itself ignored is all personal.
        self._shared_only = cache(lambda: not tree.is_ignored(entry))
        self._entry = entry
        self._parts: dict[PurePosixPath, str] = {}
        self._bytes_read = 0

    def text(self) -> str:
        """A blank line parts the files. A lone file stays exactly as it is."""
        *earlier, last = [part for part in self._parts.values() if part.strip()] or [""]
        return "".join(part.removesuffix("\n") + "\n\n" for part in earlier) + last

    def take(self, path: PurePosixPath, reason: str, hops: int | None = 0) -> None:
        """Add a file and, unless `hops` is None, its imports."""
        if opened := self._open(path):
            real, source = opened
            # An imported rule loads whatever its scope, and as a rule does: with no front matter.
            is_rule = "/.claude/rules/" in f"/{real}"
            self._add(
                path, real, split_front_matter(source)[1] if is_rule else source, reason, hops
            )

    def take_claude_rules(self, project: PurePosixPath) -> None:
        for path in self._rule_files(project / ".claude/rules", ".md"):
            self._take_rule(path, "paths", unscoped_loads=True, hops=0)
        if exists(self._tree, project / _PERSONAL_FILE):
            self._leave(project / _PERSONAL_FILE, "personal, not the team's")

    def take_copilot_instructions(self, folder: PurePosixPath) -> None:
        for path in self._rule_files(folder, ".instructions.md"):
            self._take_rule(path, "applyTo", unscoped_loads=False, hops=None)

    def _rule_files(self, folder: PurePosixPath, ending: str) -> list[PurePosixPath]:
        if not exists(self._tree, folder):
            return []
        # The folder itself comes back when it is a link that may not be followed.
        return [p for p in self._tree.walk(folder) if p.name.endswith(ending) or p == folder]

    def _take_rule(
        self, path: PurePosixPath, key: str, unscoped_loads: bool, hops: int | None
    ) -> None:
        if not (opened := self._open(path)):
            return
        real, source = opened
        front_matter, body = split_front_matter(source)
        patterns = scope_patterns(front_matter, key, str(path))
        scope = ", ".join(patterns[:5]) + (", ..." if len(patterns) > 5 else "")
        if not patterns and unscoped_loads:
            self._add(path, real, body, "a rule for every file", hops)
        elif not patterns:
            self._leave(path, f"has no {key}, so it is never loaded unasked")
        elif covers_c(patterns, self._project_files):
            self._add(path, real, body, f"a rule that covers C: {scope}", hops)
        else:
            self._leave(path, f"a rule that covers no C source or header: {scope}")

    def _open(self, path: PurePosixPath) -> tuple[PurePosixPath, str] | None:
        """The real path and text of a file that is new to the pack and may be part of it."""
        try:
            real, kind = self._tree.resolve(path)
            if real in self._parts:
                return None
            if kind is not Kind.FILE:
                raise UnreachableError("a folder")
            if real != self._entry and real.name == _PERSONAL_FILE:
                raise UnreachableError("personal, not the team's")
            if real != self._entry and self._shared_only() and self._tree.is_ignored(real):
                raise UnreachableError("ignored by git, so not the team's")
            return real, self._read(real)
        except UnreachableError as error:
            self._leave(path, str(error))
            return None

    def _read(self, file: PurePosixPath) -> str:
        data = self._tree.read(file)
        try:
            if data is None:
                raise UserError(f"{file} is over the limit of 1 MB. Make it smaller.")
            return decode_text(data, str(file))
        except UserError:
            # To drop unreadable prose would measure another pack than the team's.
            if file == self._entry or file.suffix.lower() in _PROSE_SUFFIXES:
                raise
            raise UnreachableError("not text, or over 1 MB") from None

    def _add(
        self, path: PurePosixPath, real: PurePosixPath, source: str, reason: str, hops: int | None
    ) -> None:
        self._bytes_read += len(source.encode())
        if self._bytes_read > MEGABYTE or len(self._parts) >= MAX_FILES:
            raise UserError(
                f"{self._entry} with its imports and rules is over the limit of 1 MB or "
                f"{MAX_FILES:,} files, at {real}. Import less."
            )
        page = read_page(source)
        self._parts[real] = page.text
        if _shown(path) != str(real):
            reason += f", through the link {_shown(path)}"
        self.sources.pop(str(real), None)
        self.sources[str(real)] = _source(str(real), True, reason)
        if hops is not None:
            for mention in page.imports:
                self._import(mention, real, hops + 1)

    def _import(self, mention: str, importer: PurePosixPath, hops: int) -> None:
        path = importer.parent / mention
        if mention.startswith("~"):
            self._leave(PurePosixPath(mention), "outside the repository's files")
        elif exists(self._tree, path):
            if hops <= MAX_HOPS:
                self.take(path, f"imported by {importer}", hops)
            else:
                self._leave(path, f"more than {MAX_HOPS} imports away")
        elif (bare := mention.rstrip(".,;:!?)")) and exists(self._tree, importer.parent / bare):
            self._leave(path, "no such file: put a space before the punctuation")
        elif "/" in bare or "." in bare:  # Otherwise it is a word like Doxygen's @param.
            self._leave(path, "no such file")

    def _leave(self, path: PurePosixPath, reason: str) -> None:
        shown = _shown(path)
        self.sources.setdefault(shown, _source(shown, False, reason))


def _source(path: str, taken: bool, reason: str) -> PackSource:
    # A file's name need not be UTF-8, but what we store must be.
    path, reason = (os.fsencode(text).decode(errors="replace") for text in (path, reason))
    return PackSource(path=path, taken=taken, reason=reason)


def _shown(path: PurePosixPath) -> str:
    return posixpath.normpath(path)
