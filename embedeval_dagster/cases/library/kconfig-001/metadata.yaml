id: kconfig-001
category: kconfig
platform: kconfig
difficulty: easy
title: Move logging from the debug probe to a UART shell
factors: [F4, F8]
faulty:
  no_i2c_driver.conf: shell_has_its_commands
  logs_twice.conf: logs_appear_once
  assigns_hidden_symbol.conf: build
