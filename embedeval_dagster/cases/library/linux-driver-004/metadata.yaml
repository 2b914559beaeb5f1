id: linux-driver-004
category: linux-driver
platform: linux
difficulty: hard
title: Debounced door switch whose interrupt is cleared over a failing I2C bus
factors: [B7, B8, D7, D10, E7, F8]
entry_points: [init_module]
faulty:
  interrupt_cuts_the_hold_off.c: both_kinds_of_transfer_hold_off
  retry_left_to_the_interrupt.c: rides_out_bus_trouble
  bounce_does_not_restart.c: waits_out_the_bounce
  work_outlives_the_driver.c: left_running
