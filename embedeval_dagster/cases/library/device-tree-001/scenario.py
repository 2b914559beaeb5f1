from embedeval_dagster.configuration_scenario import (
    ACTIVE_HIGH,
    ACTIVE_LOW,
    PULL_UP,
    Tree,
    check,
    expect,
    expect_equal,
)


@check("F5")
def aliases_lead_to_devices(tree: Tree) -> None:
    for alias, compatible in [("led0", "gpio-leds"), ("led1", "gpio-leds"), ("sw0", "gpio-keys")]:
        node = tree.alias(alias)
        driven = node.enabled and node.parent in tree.devices(compatible)
        expect(driven, f"{alias} is no child of an enabled {compatible} node")
    tree.expect_enabled("gpio0", "gpio1")


@check("A8")
def pins_match_the_schematic(tree: Tree) -> None:
    tree.expect_gpio(tree.alias("led0").specifier("gpios"), "gpio1", 5, ACTIVE_HIGH, "led0")
    tree.expect_gpio(tree.alias("led1").specifier("gpios"), "gpio1", 4, ACTIVE_LOW, "led1")
    tree.expect_gpio(tree.alias("sw0").specifier("gpios"), "gpio0", 11, ACTIVE_LOW | PULL_UP, "sw0")


@check("F8")
def button_reports_enter(tree: Tree) -> None:
    expect_equal(tree.alias("sw0")["zephyr,code"], 28, "the key code")
    expect_equal(tree.alias("sw0").parent["debounce-interval-ms"], 50, "the debounce interval")


@check("F8")
def module_led_is_gone(tree: Tree) -> None:
    for led in [
        led for group in tree.devices("gpio-leds") for led in group.children if led.enabled
    ]:
        pin = led.specifier("gpios")
        expect((pin.controller, pin.cells["pin"]) != (tree.label("gpio0"), 13), f"{led} remains")
