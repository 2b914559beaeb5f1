"""The port's additions to FreeRTOS, logging, error checks and small system services."""

import random
import zlib

from embedeval_dagster.grading.machine.arguments import I32, Arguments
from embedeval_dagster.grading.machine.board import Reset
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.esp_idf.errors import error_name
from embedeval_dagster.grading.sdk.freertos.port import Port
from embedeval_dagster.grading.sdk.freertos.tasks import Tasks
from embedeval_dagster.grading.sdk.libc.console import Console, format_c
from embedeval_dagster.grading.sdk.libc.heap import Heap
from embedeval_dagster.grading.verdict import Failure

_SECTIONS = (
    "task{}_CRITICAL",
    "task{}_CRITICAL_ISR",
    "port{}_CRITICAL",
    "port{}_CRITICAL_ISR",
    "port{}_CRITICAL_SAFE",
)
_UNLOCKED_LOGS = [f"ESP_{kind}_LOG{level}" for kind in ("EARLY", "DRAM") for level in "EWIDV"]


class EspPort(Model):
    @api(*(name.format("ENTER") for name in _SECTIONS))
    def enter_critical(self) -> None:
        self.board.model(Port).enter_critical()

    @api(*(name.format("EXIT") for name in _SECTIONS))
    def exit_critical(self) -> None:
        self.board.model(Port).exit_critical()

    @api("xPortInIsrContext")
    def in_interrupt(self) -> int:
        return self.board.in_interrupt

    @api("xTaskCreatePinnedToCore", isr=False, fails=-1)
    def create(
        self, entry: int, name: str, depth: int, argument: int, priority: int, created: int
    ) -> int:
        return self.board.model(Tasks).create(entry, name, depth, argument, priority, created)

    @api("xTaskCreateStaticPinnedToCore", isr=False)
    def create_static(
        self, entry: int, name: str, depth: int, argument: int, priority: int, stack: int, at: int
    ) -> int:
        return self.board.model(Tasks).create_static(
            entry, name, depth, argument, priority, stack, at
        )


class Log(Model):
    def setup(self) -> None:
        self._names: dict[int, int] = {}

    @api("ESP_LOGE", "ESP_LOGW", "ESP_LOGI", isr=False)
    def log(self, tag: str, template: str, arguments: Arguments) -> None:
        if self.board.context.masked:
            detail = "a message was logged in a critical section, and logging takes a lock"
            raise Failure("blocking_in_critical_section", "D8", detail)
        self.board.model(Console).write(f"{tag}: {format_c(template, arguments)}\n")

    @api("ESP_LOGD", "ESP_LOGV", "esp_log_level_set", *_UNLOCKED_LOGS)
    def allowed_anywhere(self) -> None:
        """These are compiled out at the default level, or print without a lock."""

    @api()
    def esp_err_to_name(self, code: I32) -> int:
        if code not in self._names:
            self._names[code] = self.board.buffer(error_name(code).encode() + b"\0")
        return self._names[code]

    @api("ESP_ERROR_CHECK")
    def abort_on_error(self, code: I32) -> None:
        if code:
            raise Failure("crash", "E9", f"ESP_ERROR_CHECK aborted on {error_name(code)}")

    @api("ESP_ERROR_CHECK_WITHOUT_ABORT")
    def pass_on(self, code: I32) -> int:
        return code


class System(Model):
    def setup(self) -> None:
        self._random = random.Random(0)

    @api()
    def esp_restart(self) -> None:
        raise Reset

    @api()
    def esp_random(self) -> int:
        return self._random.getrandbits(32)

    @api("esp_rom_delay_us", "ets_delay_us")
    def delay(self, duration: int) -> None:
        self.board.busy_wait(duration)

    @api("esp_rom_crc32_le", "esp_crc32_le")
    def crc32(self, crc: int, data: int, size: int) -> int:
        return zlib.crc32(self.board.memory.read(data, size), crc)

    @api(isr=False, fails=0)
    def heap_caps_malloc(self, size: int) -> int:
        return self.board.model(Heap).malloc(size)

    @api(isr=False, fails=0)
    def heap_caps_calloc(self, count: int, size: int) -> int:
        return self.board.model(Heap).calloc(count, size)

    @api(isr=False)
    def heap_caps_free(self, block: int) -> None:
        self.board.model(Heap).release(block)
