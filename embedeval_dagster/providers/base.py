"""What every provider takes and gives."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, ClassVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
)

from embedeval_dagster.cases.prompt import Prompt
from embedeval_dagster.providers.prices import Listing
from embedeval_dagster.results import Trial

# The store's columns have no zone, so that reading them needs no time zone database.
Utc = Annotated[
    datetime, AfterValidator(lambda time: time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC))
]


def _storable(text: object) -> object:
    # JSON can carry half of a surrogate pair, which no file or database takes.
    return text.encode(errors="replace").decode() if isinstance(text, str) else text


@dataclass(frozen=True, slots=True)
class Request:
    trial: Trial
    prompt: Prompt


class Reply(BaseModel, frozen=True):
    """A raw answer. What the provider did not report is None, never an estimate."""

    reply: Annotated[str, BeforeValidator(_storable)]
    truncated: bool = False
    # Cached tokens are a part of the input tokens.
    input_tokens: NonNegativeInt | None = None
    cached_tokens: NonNegativeInt | None = None
    output_tokens: NonNegativeInt | None = None
    cost_usd: Annotated[NonNegativeFloat, Field(allow_inf_nan=False)] | None = None
    reported_model: str | None = None
    answered_at: Utc | None = Field(default_factory=lambda: datetime.now(UTC))


class NoAnswer(Exception):
    """This call gave no answer. A fault that dooms every call is a UserError instead."""

    def __init__(
        self,
        message: str,
        transient: bool = False,
        overloaded: bool = False,
        retry_after: float | None = None,
        cost_usd: float = 0.0,
    ) -> None:
        super().__init__(message)
        self.transient = transient or overloaded
        # A rate limit or a timeout: fewer calls at once may help.
        self.overloaded = overloaded
        self.retry_after = retry_after
        # An empty reply is billed too.
        self.cost_usd = cost_usd


class Provider(ABC):
    """Cheap to make and to pickle. Whatever is slow to load waits for the first call."""

    # False where no model is behind it: nothing is paid, retried or subject to drift.
    live: ClassVar[bool] = True

    @abstractmethod
    async def ask(self, request: Request) -> Reply:
        """One try. Retrying is the caller's job."""

    def endpoint(self) -> list[str]:
        """Where calls go, if not to the model's default. It joins every answer's key."""
        return []

    def revision(self, request: Request) -> str:
        """What else decides the answer to this request. It joins that answer's key."""
        return ""

    def listing(self) -> Listing | None:
        """The model's price and limits, if they are known."""
        return None

    def recorded_attempts(self, prompts: Iterable[Prompt]) -> int | None:
        return None

    def most_at_once(self) -> int:
        return 128

    async def close(self) -> None:  # noqa: B027
        """Release what `ask` opened."""
