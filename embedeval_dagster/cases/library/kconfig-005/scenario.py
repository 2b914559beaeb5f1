from embedeval_dagster.configuration_scenario import Config, check, expect, expect_equal

KIB = {
    "SERIAL": 2,
    "GPIO": 1,
    "WATCHDOG": 1,
    "UART_CONSOLE": 1,
    "LOG": 4,
    "MULTITHREADING": 3,
    "BOOT_ECDSA_MBEDTLS": 11,
    "BOOT_ECDSA_TINYCRYPT": 5,
    "BOOT_SWAP_USING_MOVE": 2,
    "MCUBOOT_SERIAL": 5,
    "BOOT_SERIAL_IMG_GRP_HASH": 2,
}


@check("E4")
def only_our_images_boot(config: Config) -> None:
    config.expect_on("BOOT_SIGNATURE_TYPE_ECDSA_P256", "BOOT_VALIDATE_SLOT0")
    key = config.text("BOOT_SIGNATURE_KEY_FILE").removeprefix("./")
    expect_equal(key, "keys/prod-p256.pem", "the key file")


@check("F4")
def never_downgrades(config: Config) -> None:
    config.expect_on("MCUBOOT_DOWNGRADE_PREVENTION")
    config.expect_off("BOOT_SERIAL_DIRECT_UPLOAD")


@check("E7")
def swap_completes_and_reverts(config: Config) -> None:
    config.expect_on("BOOT_SWAP_USING_MOVE", "BOOT_WATCHDOG_FEED")


@check("A7")
def whole_slot_is_covered(config: Config) -> None:
    sectors = config.number("BOOT_MAX_IMG_SECTORS")
    expect(sectors >= 177, f"the primary slot has 177 sectors, but only {sectors} are tracked")


@check("F8")
def recovery_takes_a_whole_frame(config: Config) -> None:
    config.expect_on("MCUBOOT_SERIAL", "BOOT_SERIAL_ENTRANCE_GPIO")
    expect(config.number("BOOT_SERIAL_MAX_RECEIVE_SIZE") >= 1024, "a full frame is refused")
    expect(config.number("BOOT_LINE_BUFS") >= 12, "a frame of 12 lines overruns the line buffers")


@check("C4")
def fits_its_partition(config: Config) -> None:
    size = 15 + sum(cost for name, cost in KIB.items() if config.is_on(name))
    expect(size <= 32, f"the bootloader takes {size} KiB of a 32 KiB partition")
