"""A case: one firmware task, with the scenario that judges answers to it."""

import re
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field

from embedeval_dagster.text import content_hash, read_text

PLATFORMS = (
    "zephyr",
    "freertos",
    "cmsis",
    "stm32-hal",
    "esp-idf",
    "linux",
    "kconfig",
    "devicetree",
    "yocto",
)


def _matching(pattern: str, advice: str) -> AfterValidator:
    expression = re.compile(pattern)

    def check(value: str) -> str:
        if not expression.fullmatch(value):
            raise ValueError(f"cannot be {value!r:.60}. {advice}")
        return value

    return AfterValidator(check)


_Lowered = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
_OneLine = BeforeValidator(lambda v: " ".join(v.split()) if isinstance(v, str) else v)
_Listed = BeforeValidator(lambda v: v.replace(",", " ").split() if isinstance(v, str) else v)

Difficulty = Annotated[Literal["easy", "medium", "hard"], _Lowered]
Tier = Annotated[Literal["sanity", "core", "challenge"], _Lowered]
Visibility = Annotated[Literal["public", "private"], _Lowered]
Category = Annotated[str, Field(min_length=1, max_length=100), _OneLine]
OneLine = Annotated[str, _OneLine]
# An id ends up in file names and on command lines.
CaseId = Annotated[
    str, _matching(r"\w[\w .+-]{0,99}", "Use letters, digits and dashes, as in dma-001.")
]
_FactorId = Annotated[
    str,
    AfterValidator(str.upper),
    _matching(r"[A-Z]+[0-9]+", "Use ids from FAILURE-FACTORS.md, such as D2."),
]
_FunctionName = Annotated[str, _matching(r"[A-Za-z_]\w*", "Give the function's bare name.")]


class CaseMetadata(BaseModel, frozen=True, extra="forbid"):
    """The content of metadata.yaml."""

    id: CaseId
    category: Category
    platform: Annotated[str, _Lowered]
    difficulty: Difficulty
    title: OneLine
    factors: Annotated[tuple[_FactorId, ...], _Listed] = ()
    # Functions that the prompt asks for. An answer without one fails at layer 0.
    entry_points: Annotated[tuple[_FunctionName, ...], _Listed] = ()
    # File name in faulty/ -> the check that it must fail.
    faulty: dict[str, str] = {}


class Case(CaseMetadata, frozen=True):
    path: Path
    # True when text patterns judge the answer and nothing is run.
    text_checked: bool = False
    # Only upstream's cases set these four.
    tier: Tier = "core"
    visibility: Visibility = "public"
    created_date: date | None = None
    # A hash of the code outside the folder that the case's checks import.
    helpers_hash: str = ""

    def files(self, folder: str) -> list[Path]:
        """The files directly in one of the case's folders, by name."""
        files = (p for p in (self.path / folder).glob("[!.]*") if p.is_file())
        return sorted(files, key=lambda file: file.name)  # Paths sort otherwise on Windows.

    @cached_property
    def content_hash(self) -> str:
        """Covers all that can change a prompt or a verdict, so not the sample answers."""
        files = [self.path / "prompt.md", self.path / "scenario.py"]
        files += self.files("context") + self.files("support")
        parts = [self.platform, *self.entry_points]
        parts += [f"{file.name}\n{read_text(file)}" for file in files]
        return content_hash("\0".join(parts))
