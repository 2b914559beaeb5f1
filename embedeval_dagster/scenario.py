"""Everything that a scenario for a C case needs."""

from embedeval_dagster.grading.checks import check, expect, expect_equal, stress
from embedeval_dagster.grading.machine.arguments import I32, I64, U64, Arguments, Wide, signed
from embedeval_dagster.grading.machine.board import Board, Reset
from embedeval_dagster.grading.machine.clock import CPU_HZ, MS, SECOND, US, Timer
from embedeval_dagster.grading.machine.memory import Buffer
from embedeval_dagster.grading.machine.model import Model, Peripheral, api
from embedeval_dagster.grading.machine.scheduler import Thread
from embedeval_dagster.grading.machine.waiting import Mutex, WaitQueue
from embedeval_dagster.grading.sdk.libc.errors import Errno
from embedeval_dagster.grading.verdict import Failure, Ungraded

__all__ = [
    "CPU_HZ",
    "I32",
    "I64",
    "MS",
    "SECOND",
    "U64",
    "US",
    "Arguments",
    "Board",
    "Buffer",
    "Errno",
    "Failure",
    "Model",
    "Mutex",
    "Peripheral",
    "Reset",
    "Thread",
    "Timer",
    "Ungraded",
    "WaitQueue",
    "Wide",
    "api",
    "check",
    "expect",
    "expect_equal",
    "signed",
    "stress",
]
