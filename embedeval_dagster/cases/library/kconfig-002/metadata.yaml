id: kconfig-002
category: kconfig
platform: kconfig
difficulty: medium
title: Release configuration for a coin-cell logger
factors: [F4, F8, B9]
faulty:
  fights_a_select.conf: clock_can_stop
  loses_the_watchdog.conf: safety_nets_remain
  no_device_pm.conf: power_is_managed
