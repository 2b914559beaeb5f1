from embedeval_dagster.configuration_scenario import ACTIVE_HIGH, Tree, check, expect, expect_equal

# By device and direction: the (stream, slot) pairs that carry its request, and its config cell.
REQUESTS = {
    ("usart3", "rx"): ([(1, 4)], 0x30580),
    ("usart3", "tx"): ([(3, 4), (4, 7)], 0x440),
    ("spi2", "rx"): ([(3, 0)], 0x20480),
    ("spi2", "tx"): ([(4, 0), (6, 9)], 0x20440),
    ("i2c1", "rx"): ([(0, 1), (5, 1)], 0x10480),
    ("i2c1", "tx"): ([(6, 1), (7, 1)], 0x10440),
}


@check("F8")
def line_settings(tree: Tree) -> None:
    tree.expect_enabled("usart3", "spi2", "i2c1", "dma1")
    uart = tree.label("usart3")
    expect_equal((uart["current-speed"], uart["parity"]), (19_200, "even"), "the line format")
    expect(not uart["hw-flow-control"], "hw-flow-control is still on, beside de-gpios")


@check("A8")
def driver_enable(tree: Tree) -> None:
    tree.expect_gpio(tree.label("usart3").specifier("de-gpios"), "gpio1", 12, ACTIVE_HIGH, "DE")


@check("F5")
def every_request_has_its_own_stream(tree: Tree) -> None:
    users: dict[int, str] = {}
    for (device, way), (wired, config) in REQUESTS.items():
        cells, what = tree.label(device).named("dmas", way).cells, f"{device} {way}"
        stream = cells["stream"]
        expect((stream, cells["slot"]) in wired, f"{what} is not wired to that stream and slot")
        expect(stream not in users, f"{what} shares stream {stream} with {users.get(stream)}")
        expect_equal(hex(cells["config"]), hex(config), f"the config of {what}")
        users[stream] = what


@check("A4")
def buffers_are_within_reach(tree: Tree) -> None:
    region, sram = tree.label("usart3")["memory-region"], tree.label("sram1")
    expect(region in tree.devices("zephyr,memory-region"), f"{region} is no memory region")
    expect_equal(region["zephyr,memory-region"], "DMA_BUF", "the region's name")
    expect_equal((hex(region.address), region.size), ("0x2003a000", 8192), "the region")
    expect_equal((hex(sram.address), sram.size), ("0x20010000", 168 * 1024), "&sram1")


@check("D9")
def uart_preempts_the_buses(tree: Tree) -> None:
    for device, interrupt in {"usart3": [39, 1], "spi2": [36, 3], "i2c1": [31, 2]}.items():
        expect_equal(tree.label(device)["interrupts"], interrupt, f"the interrupt of {device}")
