"""A case: one firmware task, with the scenario that judges answers to it."""

from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator

from embedeval_dagster.text import content_hash, read_text

_Lowered = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
Difficulty = Annotated[Literal["easy", "medium", "hard"], _Lowered]


class CaseMetadata(BaseModel, frozen=True, extra="forbid"):
    """The content of metadata.yaml."""

    id: str
    category: str
    platform: str
    difficulty: Difficulty
    title: str
    factors: tuple[str, ...] = ()
    # Functions that the prompt asks for. An answer without one fails at layer 0.
    entry_points: tuple[str, ...] = ()
    # File name in faulty/ -> the check that it must fail.
    faulty: dict[str, str] = {}


class Case(CaseMetadata, frozen=True):
    path: Path
    # True when text patterns judge the answer and nothing is run.
    text_checked: bool = False

    def files(self, folder: str) -> list[Path]:
        """The files directly in one of the case's folders, by name."""
        return sorted(p for p in (self.path / folder).glob("[!.]*") if p.is_file())

    @cached_property
    def content_hash(self) -> str:
        """Covers all that can change a prompt or a verdict, so not the sample answers."""
        files = [self.path / "prompt.md", self.path / "scenario.py"]
        files += self.files("context") + self.files("support")
        parts = [self.platform, *self.entry_points]
        parts += [f"{file.name}\n{read_text(file)}" for file in files]
        return content_hash("\0".join(parts))
