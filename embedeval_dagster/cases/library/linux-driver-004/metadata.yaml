id: linux-driver-004
category: linux-driver
platform: linux
difficulty: hard
title: Debounced I2C door switch that can be unbound at any moment
factors: [B8, D7, D10, E7, F8]
entry_points: [init_module]
faulty:
  retry_replaces_settle.c: retries_without_delaying_a_change
  overtaken_reading.c: a_change_during_the_transfer_voids_it
  work_rearms_timer.c: left_running
