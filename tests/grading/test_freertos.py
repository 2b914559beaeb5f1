import re
from pathlib import Path
from types import ModuleType

import pytest
from support.firmware import run

from embedeval_dagster.grading.machine.interrupts import UNMASKABLE
from embedeval_dagster.grading.machine.model import Catalogue
from embedeval_dagster.grading.sdk import freertos
from embedeval_dagster.grading.sdk.freertos.callers import occupy
from embedeval_dagster.grading.sdk.freertos.kernel import Kernel
from embedeval_dagster.grading.sdk.libc.console import Console
from embedeval_dagster.grading.sdk.libc.heap import Heap
from embedeval_dagster.grading.sdk.platforms import load_platform
from embedeval_dagster.scenario import MS

DATA = Path(__file__).parent / "data"
PRELUDE = """
#include "FreeRTOS.h"
#include "event_groups.h"
#include "semphr.h"
static SemaphoreHandle_t signal;
static void ends(void *unused) { vTaskDelete(NULL); }
static void returns(void *unused) {}
"""


def observe(source, body):
    """What `body` gives, in a run that must pass."""
    seen = []
    verdict = run("freertos", source, lambda board: seen.append(body(board)))
    assert verdict.outcome == "pass", verdict.detail
    return seen[0]


@pytest.mark.parametrize("ticks_to_wrap", [2**32, 3, 12, 31, 38, 47, 58, 71, 80])
def test_probe_prints_what_it_prints_on_the_real_kernel(ticks_to_wrap):
    def body(board):
        board.model(Kernel).wrap_in(ticks_to_wrap)
        board.call("probe", priority=2)
        return "".join(board.model(Console).lines)

    printed = observe((DATA / "freertos_probe.c").read_text(), body)
    assert printed.splitlines() == (DATA / "freertos_probe.txt").read_text().splitlines()


def test_every_declared_function_is_modelled():
    headers = (Path(freertos.__file__).parent / "include").glob("*.h")
    text = "".join(header.read_text() for header in headers)
    declared = set(re.findall(r"^(?!typedef|static)\w[\w *]*[ *](\w+)\(", text, re.M))
    modelled = Catalogue(load_platform("freertos").modules, ModuleType("empty"), set()).functions
    assert len(declared) > 150
    assert declared - set(modelled) == set()


@pytest.mark.parametrize(
    ("yields", "busy_for", "wakes_at"),
    [(True, 9000, 2300), (False, 9000, 3000), (False, 0, 3000), (False, 2600, 2600)],
)
def test_task_woken_by_an_interrupt_needs_a_yield_a_switch_or_a_tick(yields, busy_for, wakes_at):
    source = f"""{PRELUDE}
    void waits(void) {{ xSemaphoreTake(signal = xSemaphoreCreateBinary(), portMAX_DELAY); }}
    void handler(void) {{
        BaseType_t woken = pdFALSE;
        xSemaphoreGiveFromISR(signal, &woken);
        portYIELD_FROM_ISR(woken && {int(yields)});
    }}"""

    def body(board):
        waiter = board.spawn(lambda: board.call("waits"), 3)
        occupy(board, 1, busy_for)
        board.clock.after(2300, lambda: board.interrupt("handler"))
        board.join(waiter)
        return board.now

    assert wakes_at <= observe(source, body) < wakes_at + 20


def test_idle_task_frees_a_task_that_deleted_itself():
    source = PRELUDE + 'void go(void) { xTaskCreate(ends, "t", 100, NULL, 3, NULL); }'

    def body(board):
        occupy(board, 1, 5 * MS)
        board.call("go", priority=2)
        used = []
        for _ in range(2):
            board.sleep(3 * MS)
            used.append(board.model(Heap).used)
        return used

    assert observe(source, body) == [496, 0]


def test_equal_priorities_share_the_cpu():
    source = f"""{PRELUDE}
    static volatile int ran;
    static void other(void *unused) {{ ran = 1; vTaskDelete(NULL); }}
    int go(void) {{
        xTaskCreate(other, "t", 100, NULL, 2, NULL);
        while (!ran) {{}}
        return xTaskGetTickCount();
    }}"""
    assert observe(source, lambda board: board.call("go", priority=2)) == 1


@pytest.mark.parametrize(
    ("statements", "check"),
    [
        ("taskENTER_CRITICAL(); vTaskDelay(1);", "blocking_in_critical_section"),
        ("vTaskSuspendAll(); vTaskDelay(1);", "blocking_in_critical_section"),
        ("taskEXIT_CRITICAL();", "kernel_assertion"),
        ("xSemaphoreGive(signal);", "kernel_assertion"),
        ("xTaskNotifyGiveIndexed(xTaskGetCurrentTaskHandle(), 3);", "kernel_assertion"),
        ('xTaskCreate(ends, "t", 100, NULL, configMAX_PRIORITIES, NULL);', "kernel_assertion"),
        ('xTimerCreate("t", 0, pdFALSE, NULL, NULL);', "kernel_assertion"),
        ("xEventGroupSetBits(xEventGroupCreate(), 1u << 24);", "kernel_assertion"),
        ('xTaskCreate(returns, "t", 100, NULL, 3, NULL);', "task_returned"),
        ("xSemaphoreGiveFromISR(xSemaphoreCreateMutex(), NULL);", "not_isr_safe"),
        (
            "signal = xSemaphoreCreateBinary(); vSemaphoreDelete(signal); xSemaphoreGive(signal);",
            "stale_handle",
        ),
        (
            "signal = xSemaphoreCreateMutex(); for (;;) xSemaphoreTake(signal, portMAX_DELAY);",
            "deadlock",
        ),
        (
            "static StaticQueue_t q; static uint8_t ram[15]; xQueueCreateStatic(4, 4, ram, &q);",
            "buffer_overflow",
        ),
        (
            "static StaticTask_t task; static StackType_t stack[99];"
            'for (;;) xTaskCreateStatic(ends, "t", 99, NULL, 3, stack, &task);',
            "task_storage_in_use",
        ),
    ],
)
def test_misuse_fails(statements, check):
    source = f"{PRELUDE} void go(void) {{ {statements} }}"
    verdict = run("freertos", source, lambda board: board.call("go", priority=2))
    assert check in verdict.failed_checks, verdict.detail


def test_task_call_in_an_interrupt_fails_even_without_a_timeout():
    source = PRELUDE + "void handler(void) { xSemaphoreGive(signal); }"
    verdict = run("freertos", source, lambda board: board.interrupt("handler"))
    assert (verdict.failed_checks[-1], verdict.factor) == ("not_isr_safe", "D5")


def test_a_real_call_without_a_model_is_ungraded_and_an_invented_one_fails():
    outcomes = [
        run("freertos", f"{PRELUDE} void go(void) {{ {name}(0); }}").outcome
        for name in ("vTaskList", "vTaskSleep")
    ]
    assert outcomes == ["ungraded", "fail"]


def test_kernel_call_from_an_nmi_fails():
    source = PRELUDE + "void nmi(void) { xTaskGetTickCountFromISR(); }"
    verdict = run("freertos", source, lambda board: board.interrupt("nmi", UNMASKABLE))
    assert "not_isr_safe" in verdict.failed_checks


@pytest.mark.parametrize(("urgency", "totals"), [(0, {3}), (UNMASKABLE, {1, 3})])
def test_kernel_atomics_hold_off_interrupts_but_not_an_nmi(urgency, totals):
    source = f"""{PRELUDE}
    #include "atomic.h"
    volatile uint32_t total;
    void add(void) {{ Atomic_Increment_u32(&total); }}
    void handler(void) {{ while (!Atomic_CompareAndSwap_u32(&total, total + 2, total)) {{}} }}"""
    seen = set()

    def body(board):
        with board.anywhere(lambda: board.interrupt("handler", urgency)):
            board.call("add")
        seen.add(board.memory.word(board.address_of("total")))

    assert run("freertos", source, body).outcome == "pass"
    assert seen == totals
