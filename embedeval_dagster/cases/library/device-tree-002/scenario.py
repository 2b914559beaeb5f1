from embedeval_dagster.configuration_scenario import (
    ACTIVE_LOW,
    Node,
    Tree,
    check,
    expect,
    expect_equal,
)


def channel(tree: Tree) -> Node:
    found = [child for child in tree.label("adc").children if child.enabled and child.address == 2]
    expect(found, "the ADC has no channel 2")
    return found[0]


@check("F5")
def battery_is_described(tree: Tree) -> None:
    battery = tree.alias("battery")
    expect(battery == tree.device("voltage-divider"), "the alias battery is not the divider")
    tree.expect_enabled("adc")
    expect_equal(battery.specifier("io-channels").cells, {"input": 2}, "the divider's channel")
    expect_equal(channel(tree)["zephyr,input-positive"], 5, "the analogue input")
    expect_equal(channel(tree)["zephyr,resolution"], 12, "the resolution")
    expect_equal(
        (battery["output-ohms"], battery["full-ohms"]), (470_000, 1_970_000), "the divider"
    )


@check("C3")
def full_cell_stays_in_range(tree: Tree) -> None:
    expect_equal(channel(tree)["zephyr,reference"], "ADC_REF_INTERNAL", "the reference")
    expect_equal(channel(tree)["zephyr,gain"], "ADC_GAIN_1_2", "the gain for 1.002 V")


@check("B6")
def input_settles(tree: Tree) -> None:
    unit, count = divmod(channel(tree)["zephyr,acquisition-time"], 1 << 14)
    expect(unit == 1, "the acquisition time is not made with ADC_ACQ_TIME_MICROSECONDS")
    expect_equal(count, 20, "the acquisition time in us, for a source of 358 kilohms,")


@check("B6")
def servo_timing(tree: Tree) -> None:
    servo = tree.alias("servo")
    expect(servo == tree.device("pwm-servo"), "the alias servo is not the servo")
    tree.expect_enabled("pwm0")
    expect_equal(servo.specifier("pwms").cells.get("channel"), 1, "the PWM channel")
    expect_equal(servo.specifier("pwms").cells["period"], 20_000_000, "the period in ns")
    expect_equal((servo["min-pulse"], servo["max-pulse"]), (700_000, 2_300_000), "the pulse range")
    expect_equal(tree.label("pwm0")["prescaler"], 19, "the prescaler")


@check("A8")
def polarities(tree: Tree) -> None:
    switch = tree.alias("battery").specifier("power-gpios")
    tree.expect_gpio(switch, "gpio1", 2, ACTIVE_LOW, "the divider's switch")
    expect(tree.alias("servo").specifier("pwms").cells["flags"] == 1, "the servo gets low pulses")
