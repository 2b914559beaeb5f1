from embedeval_dagster.configuration_scenario import Config, check, expect


def at_least(config: Config, name: str, least: int) -> None:
    expect(config.number(name) >= least, f"CONFIG_{name} is {config.number(name)}, below {least}")


@check("F8")
def serves_two_centrals(config: Config) -> None:
    config.expect_on("BT_PERIPHERAL", "BT_CTLR_PHY_2M", "BT_SMP_SC_PAIR_ONLY")
    at_least(config, "BT_MAX_CONN", 2)
    at_least(config, "BT_BUF_ACL_RX_COUNT", config.number("BT_MAX_CONN") + 1)
    at_least(config, "BT_BUF_ACL_TX_COUNT", 8)
    at_least(config, "BT_L2CAP_TX_BUF_COUNT", 8)


@check("F4")
def notification_fits_one_packet(config: Config) -> None:
    at_least(config, "BT_L2CAP_TX_MTU", 247)
    for name in ("BT_BUF_ACL_TX_SIZE", "BT_BUF_ACL_RX_SIZE", "BT_CTLR_DATA_LENGTH_MAX"):
        at_least(config, name, 251)


@check("F4")
def bonds_survive_a_reset(config: Config) -> None:
    config.expect_on("BT_BONDABLE", "BT_SETTINGS", "SETTINGS_NVS")
    at_least(config, "BT_MAX_PAIRED", 4)
    if config.is_on("ARM_MPU"):
        config.expect_on("MPU_ALLOW_FLASH_WRITE")


@check("C2")
def stacks_are_deep_enough(config: Config) -> None:
    at_least(config, "SYSTEM_WORKQUEUE_STACK_SIZE", 2048)
    at_least(config, "BT_RX_STACK_SIZE", 2200)


@check("C4")
def fits_the_ram_budget(config: Config) -> None:
    n = config.number
    used = sum(n(f"BT_BUF_ACL_{way}_COUNT") * n(f"BT_BUF_ACL_{way}_SIZE") for way in ("TX", "RX"))
    used += n("BT_MAX_CONN") * 1400 + n("BT_MAX_PAIRED") * 250 + 1800 * config.is_on("BT_OBSERVER")
    used += n("BT_RX_STACK_SIZE") + n("SYSTEM_WORKQUEUE_STACK_SIZE")
    expect(used <= 12_500, f"Bluetooth takes {used} bytes of RAM, over the budget of 12500")
