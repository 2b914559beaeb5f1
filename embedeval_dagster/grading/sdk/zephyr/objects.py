"""Kernel objects: their state is kept here, and a word in the firmware's memory vouches for it."""

from typing import ClassVar, Generic, TypeVar

from embedeval_dagster.grading.machine.model import Model
from embedeval_dagster.grading.sdk.zephyr.locking import refuse_zero_latency
from embedeval_dagster.grading.verdict import Failure

State = TypeVar("State")

# The first is Z_DEFINED in kernel.h.
_DEFINED, _IN_USE = 0x5A4B4F44, 0x5A4B4F55


class KernelObjects(Model, Generic[State]):
    """All objects of one kind, by address."""

    noun: ClassVar[str]

    def setup(self) -> None:
        self.states: dict[int, State] = {}

    def defined(self, address: int) -> State:
        """The first state of an object that a K_..._DEFINE macro made."""
        raise NotImplementedError

    def put(self, address: int, state: State) -> State:
        self.board.memory.set_word(address, _IN_USE)
        self.states[address] = state
        return state

    def get(self, address: int) -> State:
        refuse_zero_latency(self.board, self.noun)
        word = self.board.memory.word(address)
        if word == _IN_USE and address in self.states:
            return self.states[address]
        if word == _DEFINED:
            return self.put(address, self.defined(address))
        if address in self.states:
            detail = f"a {self.noun} was used after its memory was overwritten or went out of scope"
            raise Failure("dead_object", "C5", detail)
        raise Failure("uninitialised_object", "A1", f"a {self.noun} was never initialised")
