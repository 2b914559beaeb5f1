"""Exit codes, and the error that users are meant to read."""

from enum import IntEnum


class ExitCode(IntEnum):
    DONE = 0
    CHECK_FAILED = 1
    BAD_INPUT = 2
    INCOMPLETE = 3


class UserError(Exception):
    """Bad input or set-up. The message gives the cause, then the next step."""
