id: spi-i2c-003
category: spi-i2c
platform: zephyr
difficulty: hard
title: Length-prefixed SPI frame under one chip select on a shared bus
factors: [A9, B5, C1, D2, D9, E2, F3]
entry_points: [coproc_read]
faulty:
  bus_not_locked.c: bus_collision
  trusts_the_bus_lock.c: serves_two_threads
  releases_on_success_only.c: frees_bus_after_error
  gap_as_select_delay.c: select_gap
  holds_bus_at_low_priority.c: flash_is_not_held_up_by_a_preempted_reader
  locks_the_scheduler.c: flash_is_not_held_up_by_a_preempted_reader
