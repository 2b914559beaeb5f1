"""What the user names as a pack -> the pack."""

from pathlib import Path, PurePosixPath

from embedeval_dagster.documents import closest
from embedeval_dagster.errors import UserError
from embedeval_dagster.packs.expert import expert_pack
from embedeval_dagster.packs.factors import BUNDLED_FACTORS
from embedeval_dagster.packs.model import EXAMPLE, EXPERT, Pack, PackSource
from embedeval_dagster.packs.resolve import AGENTS_FILE, CONTEXT_FILES, exists, resolve_pack
from embedeval_dagster.packs.trees import (
    AbsentError,
    CommitTree,
    Kind,
    Tree,
    UnreachableError,
    WorkingTree,
)
from embedeval_dagster.plurals import dollars
from embedeval_dagster.repository import absolute, is_inside, repository_root, resolve_commit
from embedeval_dagster.settings import Settings
from embedeval_dagster.text import read_text

LARGE_PACK_TOKENS = 3000
_CODEX_LIMIT_BYTES = 32 * 1024


class NoPackError(UserError):
    """The file is missing or blank, which at an old revision just means "no pack yet"."""


def load_pack(spec: str | None, settings: Settings, revision: str | None = None) -> Pack:
    """Load a file, a project folder's context file or a bundled pack, at `revision` if given.

    None is the first of `settings.packs`, or else the repository's context file.
    """
    if spec is None:
        spec = settings.packs[0] if settings.packs else str(settings.repository)
    if spec.casefold() == EXPERT:
        return expert_pack(settings)
    if spec.casefold() == EXAMPLE:
        file = BUNDLED_FACTORS.with_name(f"{EXAMPLE}.md")
        source = PackSource(path=file.name, reason="bundled")
        return Pack(name=EXAMPLE, text=read_text(file), sources=(source,))
    path = absolute(spec)
    try:
        return _load_path(path, _project_root(path, settings.repository), revision)
    except OSError as error:
        raise UserError(
            f"Cannot read {error.filename or path}: {error.strerror}. Check the path."
        ) from error


def pack_warnings(pack: Pack, calls: int = 1000, usd_per_token: float | None = None) -> list[str]:
    """What to tell the user before `calls` calls carry this pack."""
    warnings = []
    if pack.tokens > LARGE_PACK_TOKENS:
        added = pack.tokens * calls
        price = (
            f"about {dollars(added * usd_per_token)} before caching"
            if usd_per_token is not None
            else f"{dollars(added / 1e6)} at $1 per million"
        )
        warnings.append(
            f"{pack.name} is about {pack.tokens:,} tokens, over the advised "
            f"{LARGE_PACK_TOKENS:,}. It adds {added:,} input tokens to {calls:,} calls: {price}. "
            "`embedeval explain` shows what can go."
        )
    if pack.name.endswith(AGENTS_FILE) and len(pack.text.encode()) > _CODEX_LIMIT_BYTES:
        warnings.append(f"Codex reads only the first 32 KiB of {pack.name}; all of it is measured.")
    return warnings


def _project_root(path: Path, repository: Path) -> Path:
    """The folder that nothing may lead out of."""
    ours = repository_root(repository)
    if ours and path.is_relative_to(ours) and not is_inside(path, ours):
        return ours  # A link in the checkout must not make its target a project of its own.
    folder = path if path.is_dir() else path.parent
    if root := repository_root(folder):
        return root
    return folder.parent if folder.name in (".claude", ".github") else folder


def _load_path(path: Path, root: Path, revision: str | None) -> Pack:
    if revision is not None and repository_root(root) is None:
        raise UserError(f"{path} is in no git repository, so it has no revision {revision!r}.")
    commit = None if revision is None else resolve_commit(root, revision)
    tree = CommitTree(root, commit) if commit else WorkingTree(root)
    at = f" at {revision}" if commit else ""
    entry = _entry(tree, PurePosixPath(path.relative_to(root).as_posix()), at)
    text, sources = resolve_pack(tree, entry)
    if not text.strip():
        left = "".join(f" {s.path} is left out ({s.reason})." for s in sources[:5] if not s.taken)
        raise NoPackError(
            f"{root / entry}{at} is blank, or holds only comments.{left} Name a file with text."
        )
    return Pack(name=str(entry), text=text, sources=tuple(sources), commit=commit)


def _entry(tree: Tree, path: PurePosixPath, at: str) -> PurePosixPath:
    """The file that the pack starts from."""
    shown = f"{tree.root / path}{at}"
    try:
        _, kind = tree.resolve(path)
    except AbsentError as error:
        match = closest(path.name, tree.children(path.parent), cutoff=0.8)
        step = f"Did you mean {match}?" if match and match != path.name else "Check the path."
        raise NoPackError(f"{shown} does not exist. {step}") from error
    except UnreachableError as error:
        raise UserError(
            f"{shown} is not read: it is {error}, by a link or by its path. Name the real file."
        ) from error
    if kind is Kind.FILE:
        return path
    for name in CONTEXT_FILES:
        if exists(tree, path / name):
            return _entry(tree, path / name, at)
    near = (closest(name, tree.children(path), cutoff=0.8) for name in CONTEXT_FILES)
    match = next((name for name in near if name and name not in CONTEXT_FILES), None)
    step = f"Did you mean {match}? Name it." if match else f"Name a file, or try `{EXAMPLE}`."
    raise NoPackError(f"{shown} has none of {', '.join(CONTEXT_FILES)}. {step}")
