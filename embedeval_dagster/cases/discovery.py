"""Find cases on disk. A case that cannot be loaded is an error, never a dropped case."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from embedeval_dagster.cases.model import PLATFORMS, Case, CaseMetadata
from embedeval_dagster.cases.upstream import (
    YAML_NULLS,
    UpstreamMetadata,
    is_upstream_case,
    upstream_case,
    with_helpers,
)
from embedeval_dagster.documents import MAX_DOCUMENT_BYTES, describe_mistake, parse_yaml, suggest
from embedeval_dagster.errors import UserError
from embedeval_dagster.repository import absolute, is_inside, repository_root
from embedeval_dagster.settings import Settings
from embedeval_dagster.text import read_text

BUNDLED_LIBRARY = Path(__file__).parent / "library"
METADATA_FILE = "metadata.yaml"

# Any one of these makes a folder a case, so that one which lacks the others is reported.
_CASE_FILES = frozenset({METADATA_FILE, "metadata.yml", "prompt.md", "scenario.py"})
# Setting -> the field of a case that it filters.
_FILTERS = {
    "case": "id",
    "category": "category",
    "platform": "platform",
    "difficulty": "difficulty",
}

_Metadata = TypeVar("_Metadata", bound=BaseModel)


def load_case(folder: Path, suite: Path | None = None) -> Case:
    """Outside git, links among the case's files may lead anywhere within `suite`."""
    folder = absolute(folder)
    _check_files(folder, suite or folder)
    file = folder / METADATA_FILE
    if is_upstream_case(folder):
        return upstream_case(folder, _read_metadata(file, UpstreamMetadata, unset=YAML_NULLS))
    metadata = _read_metadata(file, CaseMetadata)
    if metadata.platform not in PLATFORMS:
        raise UserError(
            f"{file}: {metadata.platform!r} is not a known platform. "
            + suggest(metadata.platform, PLATFORMS)
        )
    if not (folder / "scenario.py").is_file():
        raise UserError(f"{folder / 'scenario.py'} is missing. Add it: it judges the answers.")
    if not read_text(folder / "prompt.md").strip():
        raise UserError(f"{folder / 'prompt.md'} is blank. Write the task in it.")
    return Case.model_construct(**dict(metadata), path=folder)


def _read_metadata(file: Path, model: type[_Metadata], unset: Sequence[str] = ("",)) -> _Metadata:
    document = parse_yaml(read_text(file, MAX_DOCUMENT_BYTES), str(file))
    if not isinstance(document, dict):
        raise UserError(f"{file} holds no `key: value` lines. Start from `embedeval new-case`.")
    try:
        return model.model_validate({k: v for k, v in document.items() if v not in unset})
    except ValidationError as error:
        key, problem = describe_mistake(error, model)
        raise UserError(f"{file}: {key} {problem}") from error


def select_cases(settings: Settings) -> list[Case]:
    """The cases that the settings choose, sorted by id."""
    held_out = [str(settings.private_cases)] if settings.private_cases else []
    suites = _case_folders([*(settings.cases or ("bundled",)), *held_out])
    cases = _load_named(suites, settings.case) if settings.case else _load_all(suites)
    _refuse_duplicates(cases)

    chosen = cases
    asked = []
    for setting, field in _FILTERS.items():
        values: Sequence[str] = getattr(settings, setting)
        present = {getattr(case, field) for case in cases}
        for value in values:
            # Beside --case only the named cases are loaded, so `present` says little.
            if not settings.case and value.casefold() not in _folded(present):
                raise UserError(f"No case has the {field} {value!r}. {suggest(value, present)}")
            asked.append(f"--{setting} {value}")
        if wanted := _folded(values):
            chosen = [case for case in chosen if getattr(case, field).casefold() in wanted]
    if settings.tier:
        asked.append(f"--tier {','.join(settings.tier)}")
        chosen = [case for case in chosen if case.tier in settings.tier]
    if after := settings.after_date:
        asked.append(f"--after-date {after}")
        chosen = [case for case in chosen if not case.created_date or case.created_date > after]
    if settings.visibility:
        asked.append(f"--visibility {settings.visibility}")
        chosen = [case for case in chosen if case.visibility == settings.visibility]
    elif not settings.include_private:
        chosen = _public(chosen, each_was_named=bool(settings.case))
    if not chosen:
        raise UserError(
            f"No case matches all of {' '.join(asked)}. Drop a filter; `embedeval list` shows "
            "what there is."
        )
    beside = dict.fromkeys(folder.parent for folder in suites)
    chosen = _with_one_spelling(sorted(chosen, key=lambda case: case.id))
    return with_helpers(chosen, [*beside, Path.cwd() / "cases"])


def _with_one_spelling(cases: Sequence[Case]) -> list[Case]:
    """`DMA` and `dma` are one category to the filters, so reports must not split them."""
    spelling = {name.casefold(): name for name in sorted({case.category for case in cases})}
    return [c.model_copy(update={"category": spelling[c.category.casefold()]}) for c in cases]


def _public(cases: Sequence[Case], each_was_named: bool) -> list[Case]:
    """A held-out case reaches a provider only on request."""
    public = [case for case in cases if case.visibility == "public"]
    private = [case for case in cases if case.visibility != "public"]
    if private and (each_was_named or not public):
        raise UserError(
            f"{private[0].id} is private. Add --include-private, or set "
            "EMBEDEVAL_INCLUDE_PRIVATE=true, to send private cases to the model."
        )
    return public


def _folded(values: Iterable[str]) -> set[str]:
    return {value.casefold() for value in values}


def _load_all(suites: dict[Path, Path]) -> list[Case]:
    return [load_case(folder, suite) for folder, suite in suites.items()]


def _load_named(suites: dict[Path, Path], ids: Sequence[str]) -> list[Case]:
    """A broken neighbour matters only when it might be a case that was asked for."""
    wanted = _folded(ids)
    cases, known, problems = [], [], []
    for folder, suite in suites.items():
        is_named = folder.name.casefold() in wanted
        if suite == BUNDLED_LIBRARY and not is_named:
            known.append(folder.name)  # There a folder's name is its id.
            continue
        try:
            case = load_case(folder, suite)
        except UserError as error:
            if is_named:
                raise
            problems.append(error)
            continue
        known.append(case.id)
        if case.id.casefold() in wanted:
            cases.append(case)
    found = _folded(case.id for case in cases)
    for case_id in ids:
        if case_id.casefold() not in found:
            if problems:
                raise UserError(f"No case that loads has the id {case_id!r}. {problems[0]}")
            raise UserError(f"No case has the id {case_id!r}. {suggest(case_id, known)}")
    return cases


def _refuse_duplicates(cases: Iterable[Case]) -> None:
    first_with_id: dict[str, Case] = {}
    for case in cases:
        first = first_with_id.setdefault(case.id.casefold(), case)
        if first is not case:
            raise UserError(
                f"{first.path / METADATA_FILE} and {case.path / METADATA_FILE} both have the id "
                f"{case.id}. Give one of them another."
            )


def _case_folders(roots: Iterable[str]) -> dict[Path, Path]:
    """Case folder -> the suite that it was found in. A folder reached twice counts once."""
    found: dict[str, tuple[Path, Path]] = {}
    for root in roots:
        suite = BUNDLED_LIBRARY if root == "bundled" else absolute(root)
        try:
            folders = list(_walk(suite))
        except OSError as error:
            raise UserError(
                f"Cannot read cases from {error.filename}: {error.strerror}. "
                "--cases takes a folder or `bundled`, and --case takes an id."
            ) from error
        if not folders:
            raise UserError(f"{suite} holds no cases. Start one with `embedeval new-case`.")
        for folder, real in folders:
            found.setdefault(real, (folder, suite))
    return dict(found.values())


def _walk(suite: Path) -> Iterator[tuple[Path, str]]:
    """Each case folder at or below `suite`, with its real path."""
    entered = set()
    pending = [(suite, os.path.realpath(suite))]
    while pending:
        folder, real = pending.pop()
        if real in entered:
            continue
        entered.add(real)
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name, reverse=True)
        if any(entry.name in _CASE_FILES for entry in entries):
            yield folder, real
            continue
        for entry in entries:
            if entry.is_dir() and not entry.name.startswith((".", "__")):
                if entry.is_symlink():
                    _check_link(folder / entry.name, suite)
                    pending.append((folder / entry.name, os.path.realpath(entry)))
                else:
                    pending.append((folder / entry.name, f"{real}{os.sep}{entry.name}"))


def _check_files(folder: Path, suite: Path) -> None:
    """What is in a case folder goes to a provider, so it must be whole and must be the case's."""
    try:
        entries = list(os.scandir(folder))
        for entry in [e for e in entries if e.name in ("context", "support") and e.is_dir()]:
            inner = [e for e in os.scandir(entry) if not e.name.startswith((".", "__"))]
            if unusable := next((e for e in inner if not e.is_file()), None):
                raise UserError(
                    f"{unusable.path} is not a file. Keep only files, directly in {entry.name}/."
                )
            # Upstream's cases send their hidden files too.
            entries += os.scandir(entry) if is_upstream_case(folder) else inner
    except OSError as error:
        raise UserError(f"Cannot read {folder}: {error.strerror}. Check the path.") from error
    for entry in entries:
        if entry.is_symlink():
            _check_link(Path(entry), suite)


def _check_link(link: Path, suite: Path) -> None:
    root = repository_root(suite) or suite
    if not is_inside(link, root):
        raise UserError(f"{link} is a link that leads out of {root}. Copy its target in instead.")
