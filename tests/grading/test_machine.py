"""Each part of the machine tells a right program from a wrong one."""

import pytest
from support.firmware import run

from embedeval_dagster.scenario import (
    MS,
    SECOND,
    Model,
    Mutex,
    Peripheral,
    Reset,
    Wide,
    api,
    expect,
    expect_equal,
)

PRELUDE = """
#include <cmsis_core.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void lock(int which); void unlock(int which); void store(int slot, int value); int load(int slot);
#define STATUS (*(volatile uint32_t *)0x40000000)
#define DATA (*(volatile uint32_t *)0x40000004)
#define TIME (*(volatile uint32_t *)0x40000008)
"""


class Locks(Model):
    def setup(self):
        self.mutexes = [Mutex(self.board, recursive=False) for _ in range(2)]

    @api()
    def lock(self, which: int) -> None:
        self.mutexes[which].lock(None)

    @api()
    def unlock(self, which: int) -> None:
        self.mutexes[which].unlock()


class Cells(Model):
    persistent = True

    def setup(self):
        self.values = [0, 0]

    @api()
    def store(self, slot: int, value: int) -> None:
        if self.board.power_fails("before a store"):
            raise Reset("power was lost")
        self.values[slot] = value

    @api()
    def load(self, slot: int) -> int:
        return self.values[slot]


class Port(Peripheral):
    base, registers = 0x40000000, {"STATUS": 0, "DATA": 4, "TIME": 8}

    def setup(self):
        self.written = []

    def read(self, name):
        return self.board.clock.read() if name == "TIME" else self.reg[name]

    def write(self, name, value):
        self.written.append(value)
        if self.board.defines("isr"):
            self.board.interrupt("isr")


class Dma(Model):
    @api()
    def increment(self, address: int) -> None:
        cache = self.board.cache
        cache.dma_write(address, bytes([cache.dma_read(address, 1)[0] + 1]))


def fault(source, body):
    """The name of what failed, or "pass"."""
    verdict = run("cmsis", PRELUDE + source, body, (Locks, Cells, Port, Dma))
    assert verdict.outcome != "ungraded", verdict.detail
    assert verdict.failed_at_layer != 1, verdict.detail
    return verdict.failed_checks[-1] if verdict.failed_checks else "pass"


INCREMENTS = [
    ("n++;", "probe"),
    ("__disable_irq(); n++; __enable_irq();", "pass"),
    ('__asm__ volatile("cpsid i"); n++; __asm__ volatile("cpsie i");', "pass"),
    ("__atomic_fetch_add(&n, 1, __ATOMIC_SEQ_CST);", "pass"),
    ("while (__STREXW(__LDREXW(&n) + 1, &n)) {}", "pass"),
]
COUNTER = "volatile uint32_t n; int get(void) { return n; } void isr(void) { n++; }"


@pytest.mark.parametrize(("increment", "wanted"), INCREMENTS)
def test_an_interrupt_falls_between_any_two_instructions(increment, wanted):
    def body(board):
        with board.anywhere("isr"):
            board.call("add")
        expect_equal(board.call("get"), 2, "the count")

    assert fault(f"{COUNTER} void add(void) {{ {increment} }}", body) == wanted


@pytest.mark.parametrize(
    ("increment", "wanted"), [*INCREMENTS, ("lock(0); n++; unlock(0);", "pass")]
)
def test_threads_are_switched_between_any_two_instructions(increment, wanted):
    def body(board):
        board.race(lambda: board.call("add"), lambda: board.call("add"))
        expect_equal(board.call("get"), 2, "the count")

    assert fault(f"{COUNTER} void add(void) {{ {increment} }}", body) == wanted


@pytest.mark.parametrize(("first", "wanted"), [(0, "pass"), (1, "deadlock")])
def test_lock_order(first, wanted):
    source = "void both(int a) { lock(a); lock(!a); unlock(!a); unlock(a); }"

    def body(board):
        board.race(lambda: board.call("both", 0), lambda: board.call("both", first))

    assert fault(source, body) == wanted


def test_an_interrupt_voids_an_exclusive_load():
    source = """volatile uint32_t n; void isr(void) {}
        int f(void) { __LDREXW(&n); DATA = 1; return __STREXW(5, &n); }"""
    assert fault(source, lambda board: expect_equal(board.call("f"), 1, "STREX")) == "pass"


def test_a_mutex_lends_its_waiters_priority():
    def body(board):
        mutex, order = Mutex(board, recursive=False), []

        def work(name, locks):
            if locks:
                mutex.lock(None)
            board.busy_wait(5 * MS)
            order.append(name)
            mutex.unlock()

        low = board.spawn(lambda: work("low", True), priority=1)
        board.sleep(MS)
        middle = board.spawn(lambda: work("middle", False), priority=2)
        high = board.spawn(lambda: work("high", True), priority=3)
        board.join(low, middle, high)
        expect_equal(order, ["low", "high", "middle"], "the order")

    assert fault("", body) == "pass"


def test_an_interrupt_may_not_block():
    def body(board):
        board.call("lock_it")
        board.interrupt(lambda: board.sleep(MS))

    assert fault("void lock_it(void) {}", body) == "blocking_in_isr"


@pytest.mark.parametrize(("qualifier", "wanted"), [("volatile", "pass"), ("", "hang")])
def test_a_flag_must_be_volatile(qualifier, wanted):
    source = qualifier + " int done; void isr() { done = 1; } void f() { while (!done) {} }"

    def body(board):
        board.clock.after(3 * SECOND, lambda: board.interrupt("isr"))
        board.call("f")

    assert fault(source, body) == wanted


@pytest.mark.parametrize(
    ("wait", "wanted"),
    [
        ("while (!done) __WFI();", "hang"),
        ("__disable_irq(); if (!done) __WFI(); __enable_irq();", "pass"),
    ],
)
def test_a_wake_up_can_be_lost(wait, wanted):
    source = f"volatile int done; void isr(void) {{ done = 1; }} void f(void) {{ {wait} }}"

    def body(board):
        with board.anywhere("isr", by=MS):
            board.call("f")

    assert fault(source, body) == wanted


def test_a_register_write_happens_once_and_interrupts_at_once():
    source = "volatile int n; void isr(void) { n++; } int f(void) { DATA = 5; DATA = n; return n; }"

    def body(board):
        expect_equal(board.call("f"), 2, "the interrupts seen")
        expect_equal(board.model(Port).written, [5, 1], "the writes")

    assert fault(source, body) == "pass"


@pytest.mark.parametrize(
    ("poll", "least", "most"),
    [
        ("uint32_t t = TIME; while (!STATUS && TIME - t < 2000000) {}", 2 * SECOND, 2.1 * SECOND),
        ("for (int i = 0; i < 20000 && !STATUS; i++) {}", MS, 10 * MS),
    ],
)
def test_bounded_polls_take_their_own_time(poll, least, most):
    def body(board):
        board.call("f")
        expect(least <= board.now <= most, f"it took {board.now} us")

    assert fault(f"void f(void) {{ {poll} }}", body) == "pass"


def test_work_between_waits_is_not_slowed():
    source = """void f(void) {
        for (int round = 0; round < 3; round++) {
            for (uint32_t t = TIME; TIME - t < 50000;) {}
            for (int bit = 0; bit < 8; bit++) { DATA = 1; DATA = 0; }
        } }"""

    def body(board):
        times = []
        board.model(Port).write = lambda name, value: times.append(board.now)
        board.call("f")
        expect(times[-1] - times[-16] < 10, f"eight pulses took {times[-1] - times[-16]} us")

    assert fault(source, body) == "pass"


@pytest.mark.parametrize(("cleanup", "wanted"), [("free(a);", "pass"), ("", "leak")])
def test_each_call_fails_in_turn(cleanup, wanted):
    source = f"""void f(void) {{
        void *a = malloc(4); if (!a) return;
        void *b = malloc(4); if (!b) {{ {cleanup} return; }}
        free(a); free(b); }}"""

    def body(board):
        with board.each_failure(), board.ledger.balanced():
            board.call("f")

    assert fault(source, body) == wanted


@pytest.mark.parametrize(
    ("save", "wanted"),
    [("store(0, 9); store(1, 1);", "pass"), ("store(1, 1); store(0, 9);", "probe")],
)
def test_power_is_cut_at_each_write(save, wanted):
    source = f"""static int ram; void save(void) {{ ram = 1; {save} }}
        int get(void) {{ return ram ? -1 : load(1) ? load(0) : 9; }}"""

    def body(board):
        with board.each_power_cut():
            board.call("save")
        expect_equal(board.call("get"), 9, "the value")

    assert fault(source, body) == wanted


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        ("static char a[8]; a[n - 1] = 1; keep = a;", "pass"),
        ("static char a[8]; a[n] = 1;", "buffer_overflow"),
        ("static char a[8]; keep = a; keep[n] = 1;", "buffer_overflow"),
        ("char a[7]; memset(a, 1, n); keep = a;", "buffer_overflow"),
        ("char a[8]; keep = a; for (int i = 0; i < 2 * n; i++) keep[i] = 1;", "buffer_overflow"),
        ('static char a[4]; sprintf(a, "%d", 1000 * n);', "buffer_overflow"),
        ("keep = malloc(n); keep[n] = 0;", "buffer_overflow"),
        ("keep = malloc(n); free(keep); keep[0] = 0;", "use_after_free"),
        ("keep = malloc(n); free(keep); free(keep);", "bad_free"),
        ("char a[400]; keep = a; keep[0] = 1;", "pass"),
        ("char a[600]; keep = a; keep[0] = 1;", "stack_overflow"),
        ("char a[100000]; keep = a; keep[0] = 1;", "stack_overflow"),
        ("keep[0] = 1;", "crash"),
    ],
)
def test_memory_guards(code, wanted):
    def body(board):
        board.limit_stack(512)
        board.call("f", 8)

    assert fault(f"char *volatile keep; void f(int n) {{ {code} }}", body) == wanted


@pytest.mark.parametrize("storage", ["static", ""])
@pytest.mark.parametrize(
    ("before", "after", "wanted"),
    [
        ("SCB_CleanDCache_by_Addr(a, 32)", "SCB_InvalidateDCache_by_Addr(a, 32)", "pass"),
        ("SCB_CleanDCache()", "SCB_CleanInvalidateDCache()", "pass"),
        ("SCB_CleanInvalidateDCache_by_Addr(a, 32)", "", "probe"),
        ("", "SCB_InvalidateDCache_by_Addr(a, 32)", "probe"),
    ],
)
def test_dma_does_not_see_the_cache(storage, before, after, wanted):
    source = f"""void increment(void *);
        int f(void) {{
            {storage} char a[32] __ALIGNED(32);
            a[0] = 6; {before}; increment(a); {after}; return a[0];
        }}"""

    def body(board):
        board.cache.enabled = True
        expect_equal(board.call("f"), 7, "the byte")

    assert fault(source, body) == wanted


def test_a_variable_is_aligned_only_as_it_asked():
    source = """static char plain[64]; static char asked[64] __ALIGNED(32);
        char *get(int which) { return which ? asked : plain; }"""

    def body(board):
        expect(board.call("get", 0) % 32, "an ordinary array was aligned by luck")
        expect_equal(board.call("get", 1) % 32, 0, "the aligned array's offset")

    assert fault(source, body) == "pass"


def test_arguments_and_the_c_library():
    source = r"""
    _Atomic uint64_t big;
    int f(char *to, long long wide, int a, const char *text, long long last) {
        char *end;
        big += wide;
        long parsed = strtol(text, &end, 0);
        return snprintf(to, 64, "%lld %04x %-3s|%.2f %ld%s %hhd",
                        big / last, a, "k", a / 8.0, parsed, end, 255);
    }"""

    def body(board):
        text = board.buffer(64)
        length = board.call("f", text, Wide(6 << 40), 26, " -0x1Fg", Wide(3))
        expect_equal(text.read(length), b"2199023255552 001a k  |3.25 -31g -1", "the text")

    assert fault(source, body) == "pass"
