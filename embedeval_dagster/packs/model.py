"""A context pack: the text that a coding agent would load."""

from functools import cached_property

from pydantic import BaseModel

from embedeval_dagster.text import content_hash


class PackSource(BaseModel, frozen=True):
    """A file that was considered for a pack, and why it was taken or left."""

    path: str
    taken: bool = True
    reason: str = ""


class Pack(BaseModel, frozen=True):
    name: str
    text: str
    sources: tuple[PackSource, ...] = ()
    commit: str | None = None

    @cached_property
    def hash(self) -> str:
        return content_hash(self.text)
