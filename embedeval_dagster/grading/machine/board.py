"""The board: what a scenario drives, and what models are built on."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar, cast

from embedeval_dagster.grading.machine.arguments import WORD_MASK, Argument, signed
from embedeval_dagster.grading.machine.cache import DataCache
from embedeval_dagster.grading.machine.chip import Chip
from embedeval_dagster.grading.machine.clock import SECOND, Clock
from embedeval_dagster.grading.machine.cpu import Cpu
from embedeval_dagster.grading.machine.explorer import Explorer, Occurrences
from embedeval_dagster.grading.machine.interrupts import Handler, Interrupts
from embedeval_dagster.grading.machine.ledger import Ledger
from embedeval_dagster.grading.machine.memory import Buffer, Memory
from embedeval_dagster.grading.machine.model import Catalogue, Model
from embedeval_dagster.grading.machine.scheduler import Context, Scheduler, Thread
from embedeval_dagster.grading.machine.sweep import Sweep
from embedeval_dagster.grading.verdict import Failure, Layer

Kind = TypeVar("Kind", bound=Model)
Option = TypeVar("Option")

PATIENCE = 10 * SECOND


class Reset(Exception):
    """Raised by a model when the chip stops: power is lost, a watchdog bites, the code reboots."""


class Board:
    """One run of one check, from reset. Times are in microseconds."""

    def __init__(self, chip: Chip, catalogue: Catalogue, explorer: Explorer) -> None:
        self._chip, self._catalogue, self._explorer = chip, catalogue, explorer
        self.image = chip.image
        self.memory = Memory(chip)
        self.clock = Clock()
        self.cpu = Cpu(self, chip, catalogue)
        self._models: dict[type[Model], Any] = {}
        self._failures: tuple[Occurrences, Sequence[str]] | None = None
        self._power_cuts: Occurrences | None = None
        self._power_on()

    # Calling the answer

    def call(
        self,
        function: str | int,
        *arguments: Argument,
        within: int = PATIENCE,
        priority: float = 0,
        unsigned: bool = False,
        wide: bool = False,
    ) -> int:
        """Call a function from a thread, and give its result: an int32_t, unless told otherwise.

        It fails as a hang if it takes longer than `within`. In a thread of the scenario's own
        making, that thread's priority holds.
        """
        name = f"{function}()" if isinstance(function, str) else "the callback"
        context, scenario = self.context, self.scheduler.scenario
        outermost = context is scenario and not scenario.nesting
        was_masked = context.masked
        with self._deadline(within, name, context):
            if outermost:
                scenario.base_priority = priority
                self.checkpoint()
            result = self.cpu.call(self.address_of(function), arguments)
        if context.masked != was_masked:
            state = "masked" if context.masked else "unmasked, though its caller had masked them"
            raise Failure("interrupt_mask", "D8", f"{name} returned with interrupts {state}")
        if outermost:
            scenario.base_priority = math.inf
            self.inspect()
            scenario.stack.wipe()
        bits = 64 if wide else 32
        return result & (1 << bits) - 1 if unsigned else signed(result, bits)

    def invoke(self, function: str | int, *arguments: Argument) -> int:
        """For models: run a callback in the current thread or interrupt. Gives r0, unsigned."""
        return self.cpu.call(self.address_of(function), arguments) & WORD_MASK

    def defines(self, name: str) -> bool:
        return name in self.image.symbols

    def address_of(self, symbol: str | int) -> int:
        if isinstance(symbol, int):
            return symbol
        if not self.defines(symbol):
            raise Failure("entry_point", "F7", f"{symbol} is not defined", Layer.ANSWER)
        return self.image.symbols[symbol]

    def buffer(self, content: int | bytes, align: int = 4) -> Buffer:
        """A guarded buffer: these bytes, or this many uninitialised ones."""
        return Buffer(self.memory, content, align)

    def model(self, kind: type[Kind]) -> Kind:
        actual = self._catalogue.stand_ins.get(kind, kind)
        if actual not in self._models:
            # Entered before it is set up, so that two models may refer to each other.
            self._models[actual] = model = actual.__new__(actual)
            actual.__init__(model, self)
        return cast(Kind, self._models[actual])

    # Time, threads and interrupts

    @property
    def now(self) -> int:
        return self.clock.now

    @property
    def in_interrupt(self) -> bool:
        return bool(self.interrupts.active)

    def sleep(self, duration: int) -> None:
        """Let time pass, while other threads, timers and interrupts run."""
        with self._deadline(duration + PATIENCE, "a thread that cannot be preempted", None):
            self.scheduler.block("time to pass", duration)

    def wait(
        self, condition: Callable[[], object], timeout: int | None, what: str = "an event"
    ) -> bool:
        """Block until the condition holds, and say whether it does. None waits for ever."""
        end = None if timeout is None else self.now + timeout
        while not condition():
            if end is not None and self.now >= end:
                return False
            self.scheduler.block(what, None if end is None else end - self.now, condition)
        return True

    def busy_wait(self, duration: int) -> None:
        """For models: keep the CPU for this long. Interrupts and preemption go on."""
        end = self.now + duration
        while self.now < end:
            self.cpu.spend()
            self.clock.skip(end - self.now)
            self.checkpoint()

    def interrupt(self, handler: Handler, urgency: int = 0) -> None:
        """Raise an interrupt. It is taken at once unless it is masked or one as urgent runs."""
        self.interrupts.pend(handler, urgency)
        self.take_interrupts()

    def take_interrupts(self) -> None:
        """Let waiting interrupts run, after the scenario has changed a peripheral's state."""
        if not self.cpu.running:
            with self._deadline(PATIENCE, "an interrupt handler", None):
                self.interrupts.deliver()

    def spawn(
        self, body: Callable[[], object], priority: float = 0, stack_size: int | None = None
    ) -> Thread:
        """Start a thread of the scenario's own. A higher priority is more urgent."""
        return self.scheduler.spawn(body, priority, stack_size=stack_size)

    def join(self, *threads: Thread, within: int = PATIENCE) -> list[Any]:
        """Wait for threads to finish, and give what their bodies returned."""
        if not self.wait(lambda: all(thread.finished for thread in threads), within):
            stuck = next(thread for thread in threads if not thread.finished)
            raise self._hang(stuck.name, within, stuck)
        return [thread.result for thread in threads]

    @contextmanager
    def masked(self) -> Iterator[None]:
        """Run the block with interrupts masked, as a caller inside its own critical section."""
        self.context.masked = True
        yield
        self.context.masked = False
        self.checkpoint()

    def limit_stack(self, size: int) -> None:
        """Give the scenario's calls a stack of only this many bytes."""
        self.scheduler.scenario.stack.limit = size

    # Exploring. Each of these makes the whole check run again for every possibility.

    def choose(self, options: Sequence[Option], label: str | None = None) -> Option:
        """Each option in turn. Choose before a sweep, not inside one."""
        chosen: Option = options[self._explorer.decide(range(len(options))).chosen]
        if label:
            self._explorer.note(f"{label} {chosen!r:.60}")
        return chosen

    @contextmanager
    def anywhere(
        self,
        action: str | Callable[[], object],
        label: str = "interrupt",
        by: int | None = None,
        when: Callable[[], bool] = lambda: True,
        most: int = 200,
    ) -> Iterator[None]:
        """Do the action once, at each instruction boundary of the block in turn.

        The action is a handler's name, or code that acts as hardware. At the latest it happens
        when the block ends, or after `by`, which is for a block that waits for it.
        """

        def act() -> None:
            self._explorer.note(label, self.cpu.addresses() if self.context.nesting else ())
            if isinstance(action, str):
                self.interrupt(action)
            else:
                action()

        sweep = self.cpu.sweep = Sweep(self._explorer.decide([None]), act, when)
        if by is not None:
            self.clock.after(by, sweep.fire)
        try:
            yield
        finally:
            self.cpu.sweep = None
            sweep.finish(most)
        sweep.fire()
        self.checkpoint()

    def race(
        self, *bodies: Callable[[], object], priority: float = 0, most: int = 100
    ) -> list[Any]:
        """Run the bodies as threads: each starting first, and preempted at each instruction."""
        first = self.choose(range(len(bodies)))
        order = [*range(first, len(bodies)), *range(first)]
        threads = {index: self.spawn(bodies[index], priority) for index in order}
        scheduler = self.scheduler
        with self.anywhere(
            scheduler.end_turn, "thread switch", when=scheduler.has_rival, most=most
        ):
            return self.join(*(threads[index] for index in sorted(threads)))

    @contextmanager
    def each_failure(self, *only: str, most: int = 64) -> Iterator[Occurrences]:
        """No failure, then each fallible call in the block failing in turn, or each of `only`.

        The result's `struck` names the call that failed in this run, or is None.
        """
        failures = Occurrences(self._explorer.decide([None]))
        self._failures = (failures, only)
        try:
            yield failures
        finally:
            self._failures = None
            failures.finish(most)

    def fails(self, name: str) -> bool:
        """For models: whether this call is the one that fails in this run."""
        if self._failures is None:
            return False
        failures, only = self._failures
        if (only and name not in only) or not failures.strikes(name):
            return False
        self._explorer.note(f"{name}() failed", self.cpu.addresses())
        return True

    @contextmanager
    def each_power_cut(self, most: int = 64) -> Iterator[Occurrences]:
        """No cut, then one at each place in the block where it matters. The board then reboots."""
        cuts = self._power_cuts = Occurrences(self._explorer.decide([None]))
        with suppress(Reset):
            yield cuts
        self._power_cuts = None
        cuts.finish(most)
        self.reboot()

    def power_fails(self, during: str) -> bool:
        """For models: whether power is lost here. If so, leave the damage and raise Reset."""
        if self._power_cuts is None or not self._power_cuts.strikes(during):
            return False
        self._explorer.note(f"power lost {during}", self.cpu.addresses())
        return True

    # Reset and housekeeping

    def boot(self) -> None:
        for kind in self._catalogue.eager:
            self.model(kind)
        constructors = self.image.section(".init_array")
        with self._deadline(PATIENCE, "start-up code", self.context):
            for entry in constructors[::4]:
                self.invoke(self.memory.word(entry))

    def reboot(self) -> None:
        """Start again. Only persistent models and .noinit variables keep their state."""
        self.shut_down()
        self.clock.cancel_all()
        self.clock.uptime_offset = -self.now
        self.memory.reload()
        self._models = {kind: model for kind, model in self._models.items() if kind.persistent}
        self._power_on()
        self.boot()

    def shut_down(self) -> None:
        self.scheduler.shut_down()

    def inspect(self) -> None:
        """Look for damage to memory and for stacks that have overflowed."""
        self.memory.check_guards()
        for thread in self.scheduler.threads:
            thread.stack.check(thread.name)

    def needs_checkpoint(self) -> bool:
        due = self.clock.next_due <= self.clock.now
        return due or self.interrupts.takeable() is not None or self.scheduler.outranked()

    def checkpoint(self) -> None:
        """Between two instructions: fire timers, take interrupts, switch threads."""
        if self.clock.next_due <= self.clock.now:
            self.clock.fire_due()
        if self.interrupts.requests:
            self.interrupts.deliver()
        self.scheduler.preempt()

    def _power_on(self) -> None:
        self.ledger = Ledger()
        self.cache = DataCache(self.memory, self.image.section(".nocache"))
        self.scheduler = Scheduler(self, self._chip)
        self.interrupts = Interrupts(self)
        self.context: Context = self.scheduler.scenario

    @contextmanager
    def _deadline(self, within: int, what: str, context: Context | None) -> Iterator[None]:
        def expire() -> None:
            raise self._hang(what, within, context)

        timer = self.clock.after(within, expire)
        try:
            yield
        finally:
            timer.cancel()

    @staticmethod
    def _hang(what: str, within: int, context: Context | None) -> Failure:
        detail = f"{what} did not finish within {within / 1000:g} ms"
        if isinstance(context, Thread) and context.wants:
            return Failure(
                "deadlock", "D6", f"{detail}: it waits for a mutex that is never released"
            )
        if isinstance(context, Thread) and context.waiting_for:
            detail += f": it still waits for {context.waiting_for}"
        return Failure("hang", "B1", detail)
