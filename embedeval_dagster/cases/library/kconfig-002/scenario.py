from embedeval_dagster.configuration_scenario import Config, check


@check("F4")
def clock_can_stop(config: Config) -> None:
    config.expect_off("USB_DEVICE_STACK", "SERIAL")
    config.expect_on("TICKLESS_KERNEL")


@check("B9")
def power_is_managed(config: Config) -> None:
    config.expect_on("PM", "PM_DEVICE_RUNTIME")


@check("F8")
def sensors_work(config: Config) -> None:
    config.expect_on("BME280", "LIS2DH_TRIGGER_GLOBAL_THREAD")


@check("F4")
def safety_nets_remain(config: Config) -> None:
    config.expect_on("DEBUG_COREDUMP_BACKEND_FLASH_PARTITION", "TASK_WDT_HW_FALLBACK")
