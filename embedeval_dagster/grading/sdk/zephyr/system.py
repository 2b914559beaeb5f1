"""Logging, fatal errors, reboot and random numbers."""

import random

from embedeval_dagster.grading.machine.arguments import Arguments
from embedeval_dagster.grading.machine.board import Reset
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.libc.console import Console, format_c
from embedeval_dagster.grading.sdk.libc.errors import Errno
from embedeval_dagster.grading.sdk.libc.halts import Halts


class Log(Model):
    """All that is printed or logged ends up in `lines`. Any context may log."""

    @property
    def lines(self) -> list[str]:
        return self.board.model(Console).lines

    @api("printk", "LOG_ERR", "LOG_WRN", "LOG_INF", "LOG_DBG")
    def message(self, template: str, arguments: Arguments) -> None:
        self.board.model(Console).write(format_c(template, arguments))

    @api("LOG_HEXDUMP_ERR", "LOG_HEXDUMP_WRN", "LOG_HEXDUMP_INF", "LOG_HEXDUMP_DBG")
    def hex_dump(self, data: int, length: int, title: str) -> None:
        self.board.model(Console).write(f"{title} {self.board.memory.read(data, length).hex()}")

    @api()
    def vprintk(self, template: str, arguments: int) -> None:
        self.board.model(Console).vprintf(template, arguments)

    @api()
    def snprintk(self, to: int, size: int, template: str, arguments: Arguments) -> int:
        return self.board.model(Console).snprintf(to, size, template, arguments)

    @api()
    def vsnprintk(self, to: int, size: int, template: str, arguments: int) -> int:
        return self.board.model(Console).vsnprintf(to, size, template, arguments)

    @api("log_panic", "log_flush")
    def flush(self) -> None:
        """Nothing is buffered."""


class Lifecycle(Model):
    @api("__ASSERT", "__ASSERT_NO_MSG")
    def assertion(self, holds: bool) -> None:
        self.board.model(Halts).assertion(holds)

    @api("k_panic", "k_oops")
    def panic(self) -> None:
        self.board.model(Halts).abort()

    @api()
    def sys_reboot(self) -> None:
        raise Reset("sys_reboot() was called")

    @api()
    def k_is_pre_kernel(self) -> int:
        return False


class Randomness(Model):
    """Seeded, so that verdicts repeat. The sequence goes on across a reboot."""

    persistent = True

    def setup(self) -> None:
        self._random = random.Random(1)

    @api()
    def sys_rand_get(self, to: int, length: int) -> None:
        self.board.memory.read(to, length)
        self.board.memory.write(to, self._random.randbytes(length))

    @api(fails=-Errno.EIO)
    def sys_csrand_get(self, to: int, length: int) -> int:
        self.sys_rand_get(to, length)
        return 0

    @api()
    def sys_rand8_get(self) -> int:
        return self._random.getrandbits(8)

    @api()
    def sys_rand16_get(self) -> int:
        return self._random.getrandbits(16)

    @api("sys_rand32_get", "sys_rand64_get")
    def word(self) -> int:
        return self._random.getrandbits(64)
