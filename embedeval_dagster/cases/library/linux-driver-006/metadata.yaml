id: linux-driver-006
category: linux-driver
platform: linux
difficulty: medium
title: sysfs attributes of a paged I2C thermometer
factors: [A9, C3, D2, E1, F8]
entry_points: [init_module]
faulty:
  page_assumed.c: reports_bus_errors
  unlocked.c: channels_do_not_mix
  rounds_past_the_top.c: clamps_limits
