"""Allocation, logging and text conversion."""

import re

from embedeval_dagster.grading.machine import layout
from embedeval_dagster.grading.machine.arguments import I32, Arguments
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.libc.console import Console
from embedeval_dagster.grading.sdk.libc.heap import Heap
from embedeval_dagster.grading.sdk.linux import errors
from embedeval_dagster.grading.sdk.linux.locking import might_sleep

_MAY_SLEEP, _ZERO = 1, 4
PAGE_SIZE = 4096


class Slab(Model):
    @api(fails=0)
    def kmalloc(self, size: int, flags: int) -> int:
        if flags & _MAY_SLEEP:
            might_sleep(self.board, "a GFP_KERNEL allocation")
        # The slab gives whole cache lines, which is what makes its blocks fit for DMA.
        padded = -(-size // layout.CACHE_LINE) * layout.CACHE_LINE
        return self.board.model(Heap).allocate(padded, layout.CACHE_LINE, bool(flags & _ZERO))

    @api(fails=0)
    def kzalloc(self, size: int, flags: int) -> int:
        return self.kmalloc(size, flags | _ZERO)

    @api(fails=0)
    def kmemdup(self, source: int, size: int, flags: int) -> int:
        if copy := self.kmalloc(size, flags):
            self.board.memory.write(copy, self.board.memory.read(source, size))
        return copy

    @api()
    def kfree(self, block: int) -> None:
        self.board.model(Heap).release(block)


class Text(Model):
    @api()
    def printk(self) -> int:
        return 0

    @api()
    def dev_err_probe(self, _device: int, error: I32) -> int:
        return error

    @api()
    def scnprintf(self, to: int, size: int, template: str, arguments: Arguments) -> int:
        return min(
            self.board.model(Console).snprintf(to, size, template, arguments), max(0, size - 1)
        )

    @api()
    def sysfs_emit(self, to: int, template: str, arguments: Arguments) -> int:
        return self.scnprintf(to, PAGE_SIZE, template, arguments)

    @api()
    def kstrtoint(self, text: str, base: int, result: int) -> int:
        return self._parse(text, base, result, "i", range(-(1 << 31), 1 << 31))

    @api()
    def kstrtouint(self, text: str, base: int, result: int) -> int:
        return (
            errors.EINVAL
            if text.startswith("-")
            else self._parse(text, base, result, "I", range(1 << 32))
        )

    @api()
    def kstrtoll(self, text: str, base: int, result: int) -> int:
        return self._parse(text, base, result, "q", range(-(1 << 63), 1 << 63))

    @api()
    def sysfs_streq(self, a: str, b: str) -> int:
        return a in (b, b + "\n") or b == a + "\n"

    @api()
    def kstrtobool(self, text: str, result: int) -> int:
        if not (match := re.match(r"([yt1]|on)|[nf0]|of", text, re.IGNORECASE)):
            return errors.EINVAL
        self.board.memory.pack("?", result, bool(match[1]))
        return 0

    def _parse(self, text: str, base: int, result: int, code: str, fits: range) -> int:
        if not re.fullmatch(r"[-+]?[0-9a-zA-Z]+\n?", text):
            return errors.EINVAL
        try:
            value = int(text, base or (8 if re.match(r"[-+]?0\d", text) else 0))
        except ValueError:
            return errors.EINVAL
        if value not in fits:
            return errors.ERANGE
        self.board.memory.pack(code, result, value)
        return 0
