id: sensor-driver-003
category: sensor-driver
platform: zephyr
difficulty: hard
title: Accelerometer byte FIFO that must stay aligned
factors: [A2, A9, C1, D7, E5, E6, E7]
entry_points: [accel_read]
faulty:
  checks_first.c: overflow_during_a_call
  realigns_on_overflow_only.c: realigns_after_bus_errors
  one_try_at_reset.c: realigns_after_bus_errors
  overwrites_configuration.c: configuration_lost
  empties_fifo_silently.c: reports_overflow
