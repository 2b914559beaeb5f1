"""Runs firmware, and hands its SDK calls and register accesses to the models."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import unicorn
from unicorn import arm_const

from embedeval_dagster.grading.machine import layout
from embedeval_dagster.grading.machine.arguments import WORD_MASK, Argument, Arguments, encode
from embedeval_dagster.grading.machine.chip import Chip
from embedeval_dagster.grading.machine.model import Catalogue, Peripheral
from embedeval_dagster.grading.machine.pacer import Pacer
from embedeval_dagster.grading.machine.registers import LR, PC, R0, R1, SP
from embedeval_dagster.grading.machine.sweep import Sweep
from embedeval_dagster.grading.verdict import Failure, Ungraded

if TYPE_CHECKING:
    from embedeval_dagster.grading.machine.board import Board

_SVC_EXCEPTION = 2
# Most short loops divide this, so a spinning one is stopped at the same instruction each time.
_STRETCH = 5040
_CALL_CYCLES, _ACCESS_CYCLES = 64, 16
# Work is counted, never timed, so that a verdict does not depend on the host.
_STOP_WORK, _STRETCH_WORK, _ACCESS_WORK = 10, 200, 1
_WORK_PER_RUN, _WORK_PER_ANSWER = 2_500_000, 10_000_000
_MAX_NESTING = 40


class Cpu:
    def __init__(self, board: "Board", chip: Chip, catalogue: Catalogue) -> None:
        self._board, self._chip, self._catalogue = board, chip, catalogue
        self._uc, self._registers = chip.uc, chip.registers
        # The registers when the emulator last stopped.
        self._stop = self._registers.read()
        self._uc.context_restore(chip.reset_state)
        self._work_limit = chip.work + _WORK_PER_RUN
        self._pacer = Pacer(board.clock, self._state)
        self._peripherals: dict[int, type[Peripheral]] = {}
        # The value of an access that the emulator was stopped in, and so will make again.
        self._unfinished_access: int | None = None
        self.sweep: Sweep | None = None
        self.running = False
        # Set by an interrupt or a thread switch, which void an LDREX.
        self.interrupted = False
        chip.on_access = self._access

    def call(self, address: int, arguments: Sequence[Argument]) -> int:
        """Run a function in the current thread or interrupt. Gives r1:r0."""
        board, uc = self._board, self._uc
        context = board.context
        if context.nesting >= _MAX_NESTING:
            raise Failure("stack_overflow", "C2", "callbacks call each other without end")
        words = encode(board.memory, arguments)
        caller = uc.context_save()
        pointer = self._registers.read()[SP] if context.nesting else context.stack.top
        pointer = pointer - 4 * len(words[4:]) & ~7
        if words[4:]:
            board.memory.pack(f"{len(words[4:])}I", pointer, *words[4:])
        self._registers.write(*[*words, 0, 0, 0, 0][:4], pointer, layout.TRAPS | 1)
        context.nesting += 1
        self._run(address)
        context.nesting -= 1
        uc.context_restore(caller)
        return self._stop[R0] | self._stop[R1] << 32

    def addresses(self) -> tuple[int, int]:
        """Where the CPU is, and where that was called from."""
        registers = self._registers.read()
        return registers[PC], registers[LR] - 2

    def place(self) -> str | None:
        return next(filter(None, map(self._chip.image.place, self.addresses())), None)

    def note_progress(self) -> None:
        """For a model that has consumed data: a loop around this call works, and does not wait."""
        self._pacer.restart()

    def spend(self, work: int = _STOP_WORK) -> None:
        self._chip.work += work
        if self._chip.work > self._work_limit:
            raise Failure("hang", "B1", "the code kept the CPU busy without end")
        if self._chip.work > _WORK_PER_ANSWER:
            raise Ungraded("the answer runs too long for all of its conditions to be explored")

    def _run(self, pc: int) -> None:
        board, chip = self._board, self._chip
        pacer = Pacer(board.clock, self._state)
        while True:
            self._pacer = pacer
            pc = self._run_stretch(pc)
            self.spend()
            if chip.exception is not None:
                chip.exception = None
                if pc == layout.TRAPS + 2:
                    return
                self._trap(pc - 2, pacer)
            elif self._unfinished_access is not None:
                pc = self._emulate(pc, 1)
                self._unfinished_access = None
            else:
                self.spend(_STRETCH_WORK)
                board.clock.spend(_STRETCH)
                pacer.observe(None, read_clock=False)
            board.checkpoint()

    def _run_stretch(self, pc: int) -> int:
        if (sweep := self.sweep) is None or sweep.done:
            return self._emulate(pc, _STRETCH)
        if (lead := sweep.begin_stretch()) is not None:
            pc = self._emulate(pc, lead) if lead else pc
            if self._stopped():
                return pc
            pacer = self._pacer
            self._uc.reg_write(arm_const.UC_ARM_REG_PC, pc | 1)
            sweep.fire()
            self._board.checkpoint()
            self._pacer = pacer
            return self._emulate(pc, _STRETCH)
        steps = sweep.steps_to_survey()
        for offset in range(steps):
            sweep.visit(offset, self._opcode(pc), (pc, self._registers.read()[LR]))
            pc = self._emulate(pc, 1)
            if self._stopped():
                return pc
        return self._emulate(pc, _STRETCH - steps)

    def _stopped(self) -> bool:
        return self._chip.exception is not None or self._unfinished_access is not None

    def _opcode(self, pc: int) -> int:
        if pc >= layout.TRAPS:
            return 0xDF00 if pc % 4 == 0 else 0
        offset = (pc & ~1) - layout.CODE
        return int.from_bytes(self._chip.image.code[offset : offset + 2], "little")

    def _emulate(self, pc: int, count: int) -> int:
        chip = self._chip
        chip.exception = chip.bad_address = chip.read_error = None
        if self.interrupted:
            self.interrupted = False
            self._uc.emu_start(layout.CLREX | 1, 1, count=1)
        self.running = True
        try:
            # An odd `until` is never reached, so a jump to address 0 faults.
            self._uc.emu_start(pc | 1, 1, count=count)
        except unicorn.UcError as error:
            raise self._crash() from error
        finally:
            self.running = False
        if chip.read_error:
            raise chip.read_error
        if chip.exception not in (None, _SVC_EXCEPTION):
            raise self._crash()
        self._stop = self._registers.read()
        return self._stop[PC]

    def _crash(self) -> Failure:
        address = self._chip.bad_address
        if address is None:
            return Failure("crash", "C5", "the CPU faulted on a breakpoint, trap or bad jump")
        stack = self._board.context.stack
        if layout.RAM <= self._registers.read()[SP] <= stack.top - layout.STACK_SIZE + 64:
            return Failure("stack_overflow", "C2", f"the stack grew past {layout.STACK_SIZE} bytes")
        what = "a null pointer" if address < 4096 else f"the bad address {address:#x}"
        return Failure("crash", "C5", f"the CPU faulted on {what}")

    def _trap(self, address: int, pacer: Pacer) -> None:
        board = self._board
        board.clock.spend(_CALL_CYCLES)
        if address >= layout.TRAPS:
            self._call_model((address - layout.trap_address(0)) // 4, pacer)
            return
        number = self._opcode(address) & 0xFF
        if number == layout.InlineTrap.MASK_WRITTEN:
            board.context.masked = bool(self._uc.reg_read(arm_const.UC_ARM_REG_PRIMASK))
        elif number == layout.InlineTrap.MASK_READ:
            self._uc.reg_write(arm_const.UC_ARM_REG_PRIMASK, int(board.context.masked))
        else:
            board.interrupts.wait_for_one()

    def _call_model(self, index: int, pacer: Pacer) -> None:
        board, registers = self._board, self._stop
        if index >= len(self._catalogue.traps):
            raise Failure("crash", "C5", "the CPU jumped to a bad address")
        name = self._catalogue.traps[index]
        if (function := self._catalogue.functions.get(name)) is None:
            raise Ungraded(f"{name}() is declared, but not modelled")
        if not function.rules.isr and board.in_interrupt:
            raise Failure("not_isr_safe", "D5", f"{name}() was called in an interrupt")
        board.context.stack.note_pointer(registers[SP])
        values = words = registers[: len(function.parameters)]
        if not function.takes_registers_as_they_are:
            values = Arguments.of_call(board.memory, registers[:4], registers[SP]).decode(
                function.parameters
            )
            words = [value for value in values if isinstance(value, int)]
        board.memory.last_written = b""
        reads, waits = board.clock.reads, board.context.waits
        if function.rules.fails is not None and board.fails(name):
            result: int | None = function.rules.fails
        else:
            result = function.method(board.model(function.owner), *values)
        if result is not None:
            self._registers.write(result & WORD_MASK, result >> 32 & WORD_MASK)
        if board.context.waits != waits:
            pacer.restart()
        elif board.clock.reads != reads:
            pacer.observe(index, read_clock=True)
        else:
            pacer.observe((index, result, board.memory.last_written, *words), read_clock=False)

    def _access(self, address: int, size: int, written: int | None) -> int:
        if self._unfinished_access is not None:
            return self._unfinished_access
        board, clock = self._board, self._board.clock
        self.spend(_ACCESS_WORK)
        clock.spend(_ACCESS_CYCLES)
        peripheral = board.model(self._peripherals.get(address) or self._peripheral_at(address))
        reads, value = clock.reads, 0
        if written is None:
            value = peripheral.load(address - peripheral.base, size) & (1 << 8 * size) - 1
        else:
            peripheral.store(address - peripheral.base, size, written)
        read_clock = clock.reads != reads
        self._pacer.observe((address, written, 0 if read_clock else value), read_clock)
        if board.needs_checkpoint():
            # Stopping here abandons the instruction, so it is run again with the same value.
            self._unfinished_access = value
            self._uc.emu_stop()
        return value

    def _peripheral_at(self, address: int) -> type[Peripheral]:
        for kind in self._catalogue.peripherals:
            if kind.base <= address < kind.base + kind.size:
                self._peripherals[address] = kind
                return kind
        if address in layout.CORE_PERIPHERALS:
            raise Ungraded(f"the core register at {address:#x} is not modelled")
        raise Failure("crash", "C5", f"the CPU faulted on the bad address {address:#x}")

    def _state(self) -> int:
        board = self._board
        top, pointer = board.context.stack.top, self._registers.read()[SP]
        frames = board.memory.ram[
            max(pointer, top - layout.STACK_SIZE) - layout.RAM : top - layout.RAM
        ]
        return hash(
            (bytes(self._uc.context_save()), frames, *board.memory.snapshot(stacks=False).values())
        )
