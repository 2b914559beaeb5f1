"""The rows of the `answers` and `verdicts` tables."""

from typing import ClassVar

from pydantic import BaseModel

from embedeval_dagster.providers.base import Reply, Utc


class Answer(Reply, frozen=True):
    """A reply, with the question that it answers."""

    table: ClassVar[str] = "answers"

    key: str
    # The evaluation that asked.
    batch: str
    # The key of the trial's first call. Feedback rounds have other keys, and share this one.
    trial_key: str
    # A hash of model, endpoint and sampling settings.
    setup: str
    model: str
    case_id: str
    arm: str
    pack_hash: str | None
    prompt_hash: str
    series: str
    attempt: int
    stored_at: Utc


class StoredVerdict(BaseModel, frozen=True):
    table: ClassVar[str] = "verdicts"

    grade_key: str
    case_hash: str
    # A Verdict as JSON.
    verdict: str
