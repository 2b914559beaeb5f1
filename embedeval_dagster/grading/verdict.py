"""What the grader says about one answer."""

from enum import IntEnum
from typing import Literal

from pydantic import BaseModel


class Layer(IntEnum):
    ANSWER = 0
    BUILD = 1
    RUN = 2
    STRESS = 3


class CodeFacts(BaseModel, frozen=True):
    """What the compiled answer and its run show. House rules are judged from these alone."""

    # Functions that the answer's own code calls or takes the address of, but does not define.
    calls: tuple[str, ...]
    floating_point: bool
    recursion: bool
    ram_bytes: int
    flash_bytes: int
    # The deepest stack seen while the scenario ran.
    stack_bytes: int


class Verdict(BaseModel, frozen=True):
    outcome: Literal["pass", "fail", "ungraded"]
    failed_at_layer: int | None = None
    failed_checks: tuple[str, ...] = ()
    # The id, in FAILURE-FACTORS.md, of the first failed check's factor.
    factor: str | None = None
    detail: str = ""
    # Headers and identifiers that the build could not find; they may come from a pack.
    unknown_names: tuple[str, ...] = ()
    # None unless the answer is C and built.
    facts: CodeFacts | None = None


class Failure(Exception):
    """The answer is wrong. Raised anywhere in a grader, it becomes a failing verdict."""

    def __init__(
        self,
        check: str,
        factor: str,
        detail: str,
        layer: Layer | None = None,
        unknown_names: tuple[str, ...] = (),
    ) -> None:
        super().__init__(detail)
        self.check = check
        self.factor = factor
        self.detail = detail
        # None leaves the layer to the test that was running.
        self.layer = layer
        self.unknown_names = unknown_names

    def verdict(self) -> Verdict:
        return Verdict(
            outcome="fail",
            failed_at_layer=Layer.RUN if self.layer is None else self.layer,
            failed_checks=(self.check,),
            factor=self.factor,
            detail=self.detail,
            unknown_names=self.unknown_names,
        )


class Ungraded(Exception):
    """Our limit, not the answer's fault: it counts neither for nor against the model."""
