"""A free-running microsecond counter, for cases whose device header offers one."""

from embedeval_dagster.grading.machine.model import Peripheral


class Micros(Peripheral):
    base, size, registers = 0x40001000, 4, {"COUNT": 0}

    def read(self, name: str) -> int:
        return self.board.clock.read()
