"""The ways in which C code stops itself, and those in which the compiler's checks stop it."""

from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.verdict import Failure


class Halts(Model):
    @api("assert")
    def assertion(self, holds: bool) -> None:
        if not holds:
            raise Failure("crash", "E9", "an assertion failed")

    @api("abort", "exit")
    def abort(self) -> None:
        raise Failure("crash", "E9", "the firmware stopped itself")

    @api("__index_out_of_range")
    def index_out_of_range(self) -> None:
        raise Failure("buffer_overflow", "C1", "an array index is out of range")

    @api("__buffer_overflow")
    def buffer_overflow(self, where: str) -> None:
        raise Failure("buffer_overflow", "C1", f"a buffer overflowed in {where:.40}")
