"""A context pack: the text that a coding agent would load."""

import re
from functools import cached_property

from pydantic import BaseModel

from embedeval_dagster.text import content_hash

EXPERT = "expert"
EXAMPLE = "example-team"

# Roughly how byte-pair tokenizers split text. Loading a real one would double start-up time,
# and each provider has its own.
_TOKEN = re.compile(r"[A-Z]?[a-z]{1,9}|[A-Z]{1,4}|[0-9]{1,3}|[!-/:-@\[-`{-~]{1,3}|\n+| {2,}|\S")


def estimate_tokens(text: str) -> int:
    return len(_TOKEN.findall(text))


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

    @cached_property
    def tokens(self) -> int:
        """An estimate. Reports take their counts from the provider."""
        return estimate_tokens(self.text)
