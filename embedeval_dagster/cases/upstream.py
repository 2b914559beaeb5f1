"""Cases in the format of Ecro/embedeval ("upstream"), whose checks read the answer's text."""

import hashlib
import importlib.util
from collections.abc import Iterable
from datetime import date
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel

from embedeval_dagster.cases.model import (
    Case,
    CaseId,
    Category,
    Difficulty,
    OneLine,
    Tier,
    Visibility,
)
from embedeval_dagster.errors import UserError
from embedeval_dagster.repository import repository_root
from embedeval_dagster.text import content_hash, read_text

PACKAGE = "embedeval"
# File in checks/ -> upstream's number for its layer. Layers 1 and 2 are its optional build and run.
CHECK_LAYERS = {"static.py": 0, "behavior.py": 3}
YAML_NULLS = ("", "~", "null", "Null", "NULL")


class UpstreamMetadata(BaseModel, frozen=True, extra="ignore"):
    """The part of upstream's metadata.yaml that bears on a prompt, a filter or a report."""

    id: CaseId
    category: Category
    platform: OneLine
    difficulty: Difficulty
    title: OneLine
    tier: Tier = "core"
    visibility: Visibility = "public"
    created_date: date | None = None
    build_board: str = "native_sim"


class UpstreamCase(Case, frozen=True):
    text_checked: bool = True
    build_board: str
    # The `embedeval` package that the checks import.
    helpers: Path | None = None

    @property
    def check_files(self) -> dict[Path, int]:
        files = {self.path / "checks" / name: layer for name, layer in CHECK_LAYERS.items()}
        return {file: layer for file, layer in files.items() if file.is_file()}

    @property
    def prompt_file(self) -> Path:
        files = [self.path / "prompt.md", self.path / "prompt.txt"]
        return next((file for file in files if file.is_file()), files[0])

    def task_text(self) -> str:
        """Byte for byte what upstream sends, so hidden files such as .gitkeep are included."""
        files = sorted((self.path / "context").glob("*"), key=lambda file: file.name)
        context = "\n".join(f"--- {f.name} ---\n{read_text(f)}" for f in files if f.is_file())
        task = f"{read_text(self.prompt_file).rstrip()}\n\nTarget board: {self.build_board}\n"
        return f"{context}\n\n{task}" if context else task

    @cached_property
    def content_hash(self) -> str:
        """Upstream's `case_git_hash`, so that its run folders and ours name a case alike."""
        return _folder_hash(self.path)


def is_upstream_case(folder: Path) -> bool:
    return (folder / "checks").is_dir() and not (folder / "scenario.py").exists()


def upstream_case(folder: Path, metadata: UpstreamMetadata) -> UpstreamCase:
    case = UpstreamCase.model_construct(**dict(metadata), path=folder)
    if not case.check_files:
        raise UserError(
            f"{folder / 'checks'} holds neither static.py nor behavior.py, so any answer would "
            "pass. Add one, or a scenario.py."
        )
    if not read_text(case.prompt_file).strip():
        raise UserError(f"{case.prompt_file} is blank. Write the task in it.")
    return case


def with_helpers(cases: Iterable[Case], elsewhere: Iterable[Path] = ()) -> list[Case]:
    """Tie each upstream case to its checkout's package.

    Held-out cases live in a repository of their own, and borrow the package of a folder in
    `elsewhere`, or an installed one.
    """
    elsewhere = list(elsewhere)
    by_suite: dict[Path, dict[str, object]] = {}
    tied = []
    for case in cases:
        if isinstance(case, UpstreamCase):
            suite = case.path.resolve().parent
            if suite not in by_suite:
                helpers = _find_helpers([suite, *elsewhere])
                digest = _folder_hash(helpers) if helpers else ""
                by_suite[suite] = {"helpers": helpers, "helpers_hash": digest}
            case = case.model_copy(update=by_suite[suite])
        tied.append(case)
    return tied


def _find_helpers(suites: Iterable[Path]) -> Path | None:
    for suite in suites:
        for root in (suite.resolve().parent, repository_root(suite)):
            if root and (root / "src" / PACKAGE / "models.py").is_file():
                return root / "src" / PACKAGE
    installed = importlib.util.find_spec(PACKAGE)
    return Path(installed.origin).parent if installed and installed.origin else None


def _folder_hash(folder: Path) -> str:
    lines = []
    for parts in sorted(path.relative_to(folder).parts for path in folder.rglob("*")):
        file = folder.joinpath(*parts)
        if file.is_file() and not any(p.startswith(".") or p == "__pycache__" for p in parts):
            try:
                with file.open("rb") as content:
                    digest = hashlib.file_digest(content, "sha256").hexdigest()
            except OSError as error:
                raise UserError(f"Cannot read {file}: {error.strerror}. Mend that.") from error
            lines.append(f"{'/'.join(parts)}:{digest[:8]}")
    return content_hash("\n".join(lines))
