id: storage-001
category: storage
platform: cmsis
difficulty: hard
title: Valve positions in two raw flash pages, with erases only when idle
factors: [A7, E1, E3, E6, F8]
entry_points: [position_init, position_load, position_store, position_tidy]
faulty:
  header_first.c: survives_power_loss
  appends_after_newest.c: flash_not_erased
  erases_at_each_tidy.c: spares_the_flash
  keeps_slot_after_error.c: survives_failed_operations
