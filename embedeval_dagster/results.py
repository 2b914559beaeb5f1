"""Trials and their results: the records between calling a model and analysing it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

import polars as pl
from pydantic import BaseModel

from embedeval_dagster.cases.model import Case
from embedeval_dagster.grading.verdict import CodeFacts
from embedeval_dagster.packs.model import Pack

Arm = Literal["bare", "team", "expert"]
Outcome = Literal["pass", "fail", "ungraded", "error"]

MEASURED = "measured"


@dataclass(frozen=True, slots=True)
class Trial:
    """One attempt at one case under one pack; None is the bare arm."""

    pack: Pack | None
    case: Case
    attempt: int  # From 1.
    # Attempts drawn because of an earlier result get a series of their own. It joins the answer's
    # key, so that they can never bias the rates of the measured series.
    series: str = MEASURED


class Result(BaseModel, frozen=True):
    """How one trial ended. Tokens and cost include any feedback rounds."""

    pack_hash: str | None
    model: str
    case_id: str
    category: str
    case_hash: str
    attempt: int
    series: str = MEASURED
    outcome: Outcome
    failed_at_layer: int | None = None
    failed_checks: tuple[str, ...] = ()
    factor: str | None = None
    detail: str = ""
    truncated: bool = False
    text_checked: bool = False
    # Names that broke the build and that the pack, but not the task, mentions.
    pack_names: tuple[str, ...] = ()
    facts: CodeFacts | None = None
    # The graded code. A reply that held none stands here as it came.
    code: str = ""
    input_tokens: int = 0
    cached_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float | None = None
    reported_model: str | None = None
    answered_at: datetime | None = None


RESULT_SCHEMA = pl.Schema(
    {
        "pack_hash": pl.String(),
        "model": pl.String(),
        "case_id": pl.String(),
        "category": pl.String(),
        "case_hash": pl.String(),
        "attempt": pl.Int32(),
        "series": pl.String(),
        "outcome": pl.String(),
        "failed_at_layer": pl.Int32(),
        "failed_checks": pl.List(pl.String),
        "factor": pl.String(),
        "detail": pl.String(),
        "truncated": pl.Boolean(),
        "text_checked": pl.Boolean(),
        "pack_names": pl.List(pl.String),
        "facts": pl.Struct(
            {
                "calls": pl.List(pl.String),
                "floating_point": pl.Boolean(),
                "recursion": pl.Boolean(),
                "ram_bytes": pl.Int64(),
                "flash_bytes": pl.Int64(),
                "stack_bytes": pl.Int64(),
            }
        ),
        "code": pl.String(),
        "input_tokens": pl.Int64(),
        "cached_tokens": pl.Int64(),
        "output_tokens": pl.Int64(),
        "cost_usd": pl.Float64(),
        "reported_model": pl.String(),
        "answered_at": pl.Datetime("us", "UTC"),
    }
)

# Turns trials into a RESULT_SCHEMA frame, one row each and in their order. Designs that choose
# their next trials from earlier results take one, so a simulation runs the same code as a model.
Sampler = Callable[[Sequence[Trial]], pl.DataFrame]


def results_frame(results: Iterable[Result]) -> pl.DataFrame:
    return pl.DataFrame([result.model_dump() for result in results], schema=RESULT_SCHEMA)
