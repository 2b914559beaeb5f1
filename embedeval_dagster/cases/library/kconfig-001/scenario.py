from embedeval_dagster.configuration_scenario import Config, check, expect, expect_equal


@check("F4")
def shell_has_its_commands(config: Config) -> None:
    config.expect_on("SHELL_BACKEND_SERIAL_INTERRUPT_DRIVEN", "KERNEL_SHELL_STACKS", "I2C_SHELL")


@check("F8")
def logs_appear_once(config: Config) -> None:
    config.expect_on("SHELL_LOG_BACKEND")
    expect(not config.is_on("LOG_BACKEND_UART"), "the UART backend prints each message again")
    expect_equal(config.number("LOG_DEFAULT_LEVEL"), 3, "the log level")
    expect_equal(config.number("LOG_BUFFER_SIZE"), 4096, "the log buffer's size")


@check("F8")
def rtt_is_gone(config: Config) -> None:
    config.expect_off("USE_SEGGER_RTT")
