"""Semantics of Zephyr's driver APIs that no case's reference happens to rely on."""

import pytest
from support.firmware import run

from embedeval_dagster.grading.sdk.zephyr.dma import Dma, Port
from embedeval_dagster.grading.sdk.zephyr.gpio import Gpio
from embedeval_dagster.grading.sdk.zephyr.i2c import I2cChip
from embedeval_dagster.grading.sdk.zephyr.uart import Uart
from embedeval_dagster.scenario import MS, expect_equal

PRELUDE = """
#include <zephyr/drivers/dma.h>
#include <zephyr/drivers/gpio.h>
#include <zephyr/drivers/i2c.h>
#include <zephyr/drivers/uart.h>
#include <zephyr/drivers/watchdog.h>
#define DEV(label) DEVICE_DT_GET(DT_NODELABEL(label))
"""

DMA_TO_PORT = """
static uint8_t data[8] = "abcdefg";
static int statuses;
static void note(const struct device *dev, void *user, uint32_t channel, int status)
{
    statuses = statuses * 10 + status + 1;
}
static int begin(int each_block, int adjustment)
{
    struct dma_block_config second = {(uint32_t)data + 4, 0x40000000, .block_size = 4,
                                      .dest_addr_adj = adjustment}, first = second;
    struct dma_config config = {1, MEMORY_TO_PERIPHERAL, .complete_callback_en = each_block,
        .source_data_size = 1, .dest_data_size = 1, .block_count = 2, .head_block = &first,
        .dma_callback = note};
    first.source_address -= 4;
    first.next_block = &second;
    return dma_config(DEV(dma0), 0, &config) ?: dma_start(DEV(dma0), 0);
}
"""


def verdict_of(source, wanted=0, prepare=lambda board: None):
    def body(board):
        prepare(board)
        expect_equal(board.call("probe"), wanted, "the result")

    return run("zephyr", PRELUDE + source, body)


def add_port(board):
    board.model(Dma).most_blocks = 2
    board.model(Dma).ports[0x40000000] = Port(slot=1, width=1, pace=10)


def test_devicetree_queries_work_in_the_preprocessor():
    source = """
    #if !DT_NODE_HAS_STATUS(DT_ALIAS(watchdog0), okay) || DT_NODE_EXISTS(DT_NODELABEL(absent))
    #error
    #endif
    int probe(void)
    {
        return device_is_ready(DEVICE_DT_GET_OR_NULL(DT_NODELABEL(absent)))
            + device_is_ready(DEVICE_DT_GET_OR_NULL(DT_NODELABEL(gpio1)))
            + DT_PROP_OR(DT_PATH(cpus, cpu_0), d_cache_line_size, 10);
    }
    """
    assert verdict_of(source, 11).outcome == "pass"


@pytest.mark.parametrize(
    ("call", "outcome"), [("gpio_port_set_bits(0, 1)", "ungraded"), ("gpio_pin_high(0, 1)", "fail")]
)
def test_a_real_call_that_is_missing_is_told_from_an_invented_one(call, outcome):
    assert verdict_of(f"int probe(void) {{ return {call}; }}").outcome == outcome


def test_a_device_of_another_class_is_refused():
    verdict = verdict_of("int probe(void) { return wdt_feed(DEV(i2c0), 0); }")
    assert "wrong_device" in verdict.failed_checks


def test_a_level_interrupt_that_stays_enabled_is_a_storm():
    source = """
    static struct gpio_callback callback;
    static void ignore(const struct device *port, struct gpio_callback *cb, uint32_t pins) {}
    int probe(void)
    {
        gpio_pin_configure(DEV(gpio0), 1, GPIO_INPUT | GPIO_ACTIVE_LOW);
        gpio_init_callback(&callback, ignore, BIT(1));
        gpio_add_callback(DEV(gpio0), &callback);
        return gpio_pin_interrupt_configure(DEV(gpio0), 1, GPIO_INT_LEVEL_ACTIVE);
    }
    """

    def held_at(level):
        return verdict_of(source, 0, lambda board: board.model(Gpio).pin("gpio0", 1).drive(level))

    assert held_at(True).outcome == "pass"
    assert "interrupt_storm" in held_at(False).failed_checks


def test_i2c_messages_are_joined_unless_a_restart_parts_them():
    writes = []

    class Recorder(I2cChip):
        def write(self, register, data):
            writes.append((register, data))

    source = """
    int probe(void)
    {
        struct i2c_msg messages[] = {{"\\1a", 2, 0}, {"b", 1, 0}, {"\\2c", 2, I2C_MSG_RESTART}};
        return i2c_transfer(DEV(i2c0), messages, 3, 0x20);
    }
    """
    assert verdict_of(source, 0, lambda board: Recorder(board).attach(0x20)).outcome == "pass"
    assert writes == [(1, b"ab"), (2, b"c")]


def test_uart_events_come_in_the_documented_order():
    source = """
    static uint8_t first[2], second[4];
    static int events;
    static void note(const struct device *dev, struct uart_event *event, void *user)
    {
        if (events == 0)
            uart_rx_buf_rsp(dev, second, sizeof second);
        events = events * 10 + event->type;
    }
    int probe(void)
    {
        uart_callback_set(DEV(uart1), note, NULL);
        uart_rx_enable(DEV(uart1), first, sizeof first, SYS_FOREVER_US);
        k_msleep(5);
        uart_rx_disable(DEV(uart1));
        k_msleep(5);
        return events;
    }
    """
    # Request, ready, released, request; and after the disable: ready, released, disabled.
    verdict = verdict_of(source, 3243245, lambda board: board.model(Uart).feed(b"abc", delay=MS))
    assert verdict.outcome == "pass", verdict.detail


@pytest.mark.parametrize(("each_block", "statuses"), [(0, 1), (1, 21)])
def test_dma_reports_single_blocks_only_when_asked(each_block, statuses):
    probe = f"int probe(void) {{ begin({each_block}, 2); k_msleep(1); return statuses; }}"
    assert verdict_of(DMA_TO_PORT + probe, statuses, add_port).outcome == "pass"


@pytest.mark.parametrize(
    ("steps", "check"),
    [
        ("begin(0, DMA_ADDR_ADJ_NO_CHANGE); data[0] = 0;", "buffer_in_use"),
        ("begin(0, DMA_ADDR_ADJ_INCREMENT);", "dma_setup"),
    ],
)
def test_dma_misuse_is_named(steps, check):
    probe = f"int probe(void) {{ {steps} return k_msleep(1); }}"
    assert check in verdict_of(DMA_TO_PORT + probe, 0, add_port).failed_checks


@pytest.mark.parametrize(("wait_ms", "resets"), [(40, True), (70, False), (110, True)])
def test_the_watchdog_must_be_fed_inside_its_window(wait_ms, resets):
    source = f"""
    int probe(void)
    {{
        struct wdt_timeout_cfg config = {{{{50, 100}}, NULL, WDT_FLAG_RESET_SOC}};
        int channel = wdt_install_timeout(DEV(wdt0), &config);
        wdt_setup(DEV(wdt0), 0);
        k_msleep({wait_ms});
        return wdt_feed(DEV(wdt0), channel);
    }}
    """
    assert ("reset" in verdict_of(source).failed_checks) == resets


@pytest.mark.parametrize(
    "call",
    [
        "gpio_pin_configure(DEV(gpio0), 1, GPIO_INPUT | GPIO_INT_EDGE_RISING)",
        "gpio_pin_interrupt_configure(DEV(gpio0), 1, GPIO_INT_EDGE)",
    ],
)
def test_gpio_flags_that_zephyr_asserts_on_fail(call):
    assert "gpio_flags" in verdict_of(f"int probe(void) {{ return {call}; }}").failed_checks


def test_dma_status_shows_progress_within_a_block():
    def add_slow_port(board):
        board.model(Dma).most_blocks = 2
        board.model(Dma).ports[0x40000000] = Port(slot=1, width=1, pace=100)

    source = """int probe(void) {
        struct dma_status status;
        begin(0, DMA_ADDR_ADJ_NO_CHANGE);
        k_busy_wait(250);
        dma_get_status(DEV(dma0), 0, &status);
        return status.pending_length;
    }"""
    assert verdict_of(DMA_TO_PORT + source, 6, add_slow_port).outcome == "pass"
