"""Every setting, in one model: a flag wins over a variable, which wins over embedeval.toml."""

import os
import re
from collections.abc import Callable, Mapping
from datetime import date
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    ValidationError,
    ValidationInfo,
)

from embedeval_dagster.cases.model import Difficulty, Tier, Visibility
from embedeval_dagster.documents import MAX_DOCUMENT_BYTES, closest, describe_mistake, parse_toml
from embedeval_dagster.errors import UserError
from embedeval_dagster.house_rules import HouseRules, TeamBuild
from embedeval_dagster.repository import absolute, is_inside, repository_root
from embedeval_dagster.text import read_text

SETTINGS_FILE = "embedeval.toml"
VARIABLE_PREFIX = "EMBEDEVAL_"
MOCK = "mock"
REPLAY_SCHEME = "replay://"
MOST_ATTEMPTS = 1000

_OWN_MODEL_WORDS = re.compile(r"^(mock$|replay://(demo$)?|claude-code://)", re.I)


def _anchored(path: str | Path, info: ValidationInfo) -> Path:
    """Make a path absolute. The validation context is the settings file that it came from."""
    file: Path | None = info.context
    if file is None:
        return absolute(path)
    anchored = absolute(str(path).replace("\\", "/"), file.parent)
    # Anyone who can open a pull request can edit the file, and these paths reach prompts.
    root = repository_root(file.parent) or file.parent
    if not is_inside(anchored, root):
        raise ValueError(
            f"leads to {str(path)!r}, outside the files of {root}, which only a flag or an "
            f"{VARIABLE_PREFIX}* variable may do. Move it inside, or set it there."
        )
    return anchored


def _path_unless(keyword: str) -> AfterValidator:
    def anchor(value: str, info: ValidationInfo) -> str:
        return keyword if value.casefold() == keyword else str(_anchored(value, info))

    return AfterValidator(anchor)


def _model_name(typed: str, info: ValidationInfo) -> str:
    """Our own words count in any letter case. A provider's names and a file's are left alone."""
    model = _OWN_MODEL_WORDS.sub(lambda match: match[0].lower(), typed)
    file = model.removeprefix(REPLAY_SCHEME)
    return model if file in (model, "demo", "") else f"{REPLAY_SCHEME}{_anchored(file, info)}"


def _anchored_build(build: TeamBuild, info: ValidationInfo) -> TeamBuild:
    paths = {
        name: tuple(_anchored(path, info) for path in getattr(build, name))
        for name in ("include_dirs", "sources")
    }
    return build.model_copy(update=paths)


def _one_or_many(value: object) -> object:
    values = [value] if isinstance(value, str | Path) else value
    if isinstance(values, list | tuple):
        return [str(v) if isinstance(v, Path) else v for v in values]
    return values


def _no_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("cannot be true or false. Give a number.")
    return value


def _comma_separated(value: object) -> object:
    values = _one_or_many(value)
    if isinstance(values, list) and all(isinstance(v, str) for v in values):
        return ",".join(values).replace(",", " ").split()
    return values


def _iso_date(value: object) -> object:
    """Left to pydantic, a bare number would be read as seconds since 1970."""
    try:
        return date.fromisoformat(value.strip()) if isinstance(value, str) else value
    except ValueError:
        raise ValueError(f"cannot be {value!r:.60}. Write it as 2026-03-24.") from None


def _file_name_part(value: str) -> str:
    if not re.fullmatch(r"[\w.+-]{1,60}", value):
        raise ValueError(f"cannot be {value!r:.60}. Use up to 60 letters, digits and dashes.")
    return value


_Many = BeforeValidator(_one_or_many)
_Word = Annotated[str, Field(min_length=1)]
_Path = Annotated[Path, AfterValidator(_anchored)]
_Count = Annotated[int, Field(ge=0), BeforeValidator(_no_boolean)]
_PositiveCount = Annotated[int, Field(ge=1, le=MOST_ATTEMPTS), BeforeValidator(_no_boolean)]
_Amount = Annotated[float, Field(ge=0, allow_inf_nan=False), BeforeValidator(_no_boolean)]


class Settings(
    BaseModel, frozen=True, extra="forbid", validate_default=True, str_strip_whitespace=True
):
    """Every path is absolute, so a copy means the same in a process with another folder."""

    home: _Path = Path(".embedeval")

    repository: _Path = Path()
    branch: _Word | None = None
    packs: Annotated[tuple[Annotated[_Word, _path_unless("expert")], ...], _Many] = ()
    factors: _Path | None = None

    cases: Annotated[tuple[Annotated[_Word, _path_unless("bundled")], ...], _Many] = ("bundled",)
    case: Annotated[tuple[_Word, ...], _Many] = ()
    category: Annotated[tuple[_Word, ...], _Many] = ()
    platform: Annotated[tuple[_Word, ...], _Many] = ()
    difficulty: Annotated[tuple[Difficulty, ...], _Many] = ()
    tier: Annotated[tuple[Tier, ...], BeforeValidator(_comma_separated)] = ()
    visibility: Visibility | None = None
    after_date: Annotated[date, BeforeValidator(_iso_date)] | None = None
    private_cases: _Path | None = None
    include_private: bool = False

    # No default: nothing may call a model that the user has not named.
    model: Annotated[_Word, AfterValidator(_model_name)] | None = None
    # None means the command's own default, or as many as a replay recorded.
    attempts: _PositiveCount | None = None
    temperature: _Amount | None = None
    # Names a sample. It joins the answers' key, so that another name draws new answers.
    run_id: Annotated[str, AfterValidator(_file_name_part)] | None = None
    feedback_rounds: Annotated[_Count, Field(le=100)] = 0
    concurrency: _PositiveCount | None = None
    # Seconds for one model call.
    timeout: Annotated[_Amount, Field(gt=0)] = 600.0
    max_cost: _Amount = 50.0
    max_calls: _Count = 5000
    scheduler: _Word | None = None

    rules: HouseRules = HouseRules()
    build: Annotated[TeamBuild, AfterValidator(_anchored_build)] = TeamBuild()


def load_settings(**flags: object) -> Settings:
    """Flags that were not given are None or empty, and leave the setting alone."""
    folder = Path.cwd()
    values: dict[str, Any] = {"repository": repository_root(folder) or folder}
    if file := find_settings_file(folder):
        # One store for the project, so that working in a subfolder does not pay again.
        values["home"] = file.parent / ".embedeval"
        document = parse_toml(read_text(file, MAX_DOCUMENT_BYTES), str(file))
        values |= _checked(document, lambda key: f"{file}: {key}", file)
    values |= _checked(_variables(), lambda key: VARIABLE_PREFIX + key.upper())
    given = {name: value for name, value in flags.items() if value not in (None, [], ())}
    values |= _checked(given, lambda key: "--" + key.replace("_", "-"))
    return Settings.model_validate(values)


def find_settings_file(folder: Path) -> Path | None:
    """The nearest embedeval.toml up to the repository's root; outside one, only in `folder`."""
    root = repository_root(folder) or folder
    for place in (f for f in (folder, *folder.parents) if f.is_relative_to(root)):
        if os.path.lexists(file := place / SETTINGS_FILE):
            return file
        # Passing over it would drop its spending cap. Notepad adds the .txt.
        for near in place.glob("[Ee][Mm][Bb]*"):
            if near.name.lower().removesuffix(".txt") == SETTINGS_FILE:
                raise UserError(f"{near} is not read under that name. Rename it {SETTINGS_FILE}.")
    return None


def _checked(
    values: Mapping[str, object], label: Callable[[str], str], file: Path | None = None
) -> dict[str, Any]:
    """Each source is validated alone, so that a mistake is reported where it was made."""
    try:
        # The default home is left out of this: it may be a link to another disk.
        settings = Settings.model_validate({"home": ".", **values}, context=file)
    except ValidationError as error:
        key, problem = describe_mistake(error, Settings)
        raise UserError(f"{label(key)} {problem}") from error
    return {name: getattr(settings, name) for name in values}


def _variables() -> dict[str, object]:
    fields = Settings.model_fields
    values: dict[str, object] = {}
    for variable, text in os.environ.items():
        if not variable.upper().startswith(VARIABLE_PREFIX) or not text.strip():
            continue
        name = variable[len(VARIABLE_PREFIX) :].lower()
        if name not in fields:
            # Other tools and users' scripts share the prefix, so only a near miss is a typo.
            if match := closest(name, fields, cutoff=0.8):
                raise UserError(
                    f"{variable} is not a setting. Did you mean {VARIABLE_PREFIX}{match.upper()}?"
                )
        elif isinstance(fields[name].default, BaseModel):
            values[name] = parse_toml(f"table = {text}", variable)["table"]
        elif isinstance(fields[name].default, tuple):
            values[name] = [item for item in text.split(",") if item.strip()]
        else:
            values[name] = text.strip()
    return values
