from embedeval_dagster.configuration_scenario import (
    ACTIVE_HIGH,
    ACTIVE_LOW,
    PULL_DOWN,
    Node,
    Tree,
    check,
    expect,
    expect_equal,
)


def chips(tree: Tree) -> list[Node]:
    return [tree.device(name) for name in ("vnd,display", "jedec,spi-nor", "semtech,sx1262")]


@check("F5")
def chips_are_described(tree: Tree) -> None:
    tree.expect_enabled("spi1", "uart0")
    _, flash, radio = chips(tree)
    expect(flash.parent == radio.parent == tree.label("spi1"), "a chip is not on &spi1")
    expect((tree.alias("spi-flash0"), tree.alias("lora0")) == (flash, radio), "an alias is wrong")
    expect_equal(flash["jedec-id"].hex(), "ef4018", "the JEDEC id")
    expect_equal(flash["size"], 16 * 1024 * 1024 * 8, "the flash size in bits")
    expect(flash["has-dpd"], "deep power-down is not used")
    expect(radio["dio2-tx-enable"], "DIO2 does not drive the antenna switch")


@check("A8")
def each_chip_has_its_select(tree: Tree) -> None:
    wiring = [("gpio0", 4, ACTIVE_LOW), ("gpio1", 3, ACTIVE_LOW), ("gpio1", 8, ACTIVE_HIGH)]
    for chip, wire in zip(chips(tree), wiring, strict=True):
        select = tree.label("spi1").specifier("cs-gpios", chip.address)
        tree.expect_gpio(select, *wire, f"the select of {chip}")


@check("A8")
def radio_lines(tree: Tree) -> None:
    radio = tree.device("semtech,sx1262")
    tree.expect_gpio(radio.specifier("reset-gpios"), "gpio1", 9, ACTIVE_LOW, "NRESET")
    tree.expect_gpio(radio.specifier("busy-gpios"), "gpio0", 20, ACTIVE_HIGH, "BUSY")
    tree.expect_gpio(radio.specifier("dio1-gpios"), "gpio0", 21, ACTIVE_HIGH | PULL_DOWN, "DIO1")


@check("B6")
def speeds_and_delays(tree: Tree) -> None:
    display, flash, radio = chips(tree)
    expect(0 < display["spi-max-frequency"] <= 24_000_000, "the display is clocked above 24 MHz")
    expect_equal(flash["spi-max-frequency"], 24_000_000, "the flash clock")
    expect_equal(radio["spi-max-frequency"], 16_000_000, "the radio clock")
    expect(flash["t-enter-dpd"] >= 3000 and flash["t-exit-dpd"] >= 30_000, "a delay is too short")


@check("F5")
def bus_pins_in_both_states(tree: Tree) -> None:
    for state in ("default", "sleep"):
        groups = tree.label("spi1").pin_groups(state)
        pins = {pin for group in groups for pin in group["psels"]}
        expect(pins == {0x10005, 0x20006, 0x30007}, f"the {state} state is not SCK, MOSI and MISO")
        for group in groups:
            expect(group["low-power-enable"] == (state == "sleep"), f"wrong power mode in {group}")


@check("F8")
def no_pin_is_claimed_twice(tree: Tree) -> None:
    expect(not tree.is_active("uart1"), "&uart1 still claims port 0 pin 20, the radio's BUSY")
