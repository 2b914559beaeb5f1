"""Pack + case -> the one user message that every provider gets."""

from functools import cache, cached_property
from pathlib import Path

from pydantic import BaseModel

from embedeval_dagster.cases.model import Case
from embedeval_dagster.cases.upstream import UpstreamCase
from embedeval_dagster.packs.model import Pack
from embedeval_dagster.text import content_hash, read_text

PLATFORM_NOTES = Path(__file__).parent / "platform_notes"


class Prompt(BaseModel, frozen=True):
    """Kept in two parts so that a provider can cache the pack as a prefix."""

    prefix: str
    task: str

    @property
    def text(self) -> str:
        return self.prefix + self.task

    @cached_property
    def hash(self) -> str:
        return content_hash(self.text)


@cache
def platform_note(platform: str) -> str:
    return read_text(PLATFORM_NOTES / f"{platform}.md").strip()


def task_text(case: Case) -> str:
    if isinstance(case, UpstreamCase):
        return case.task_text()
    parts = [f"--- {file.name} ---\n{read_text(file).strip()}" for file in case.files("context")]
    parts += [read_text(case.path / "prompt.md").strip(), platform_note(case.platform)]
    return "\n\n".join(parts)


def build_prompt(case: Case, pack: Pack | None) -> Prompt:
    prefix = f"## Team Context\n\n{pack.text.strip()}\n\n" if pack else ""
    return Prompt(prefix=prefix, task=task_text(case))
