id: storage-001
category: storage
platform: cmsis
difficulty: hard
title: A valve position kept in two raw flash pages
factors: [A7, E1, E3, F8]
entry_points: [position_init, position_load, position_store]
faulty:
  header_first.c: survives_power_loss
  appends_after_newest.c: flash_not_erased
  new_page_at_each_boot.c: spares_the_flash
  keeps_slot_after_error.c: survives_a_failed_operation
