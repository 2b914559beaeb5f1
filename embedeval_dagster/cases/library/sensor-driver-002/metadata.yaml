id: sensor-driver-002
category: sensor-driver
platform: zephyr
difficulty: easy
title: Two-instance temperature driver for the sensor API
factors: [A1, A9, B5, C6, E1, F3]
entry_points: []
faulty:
  fraction_always_positive.c: converts_frost
  probes_at_once.c: keeps_instances_apart
  trusts_the_bus.c: device_not_ready
