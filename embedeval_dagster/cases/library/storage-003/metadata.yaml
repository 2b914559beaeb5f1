id: storage-003
category: storage
platform: zephyr
difficulty: hard
title: A settings store in two raw flash pages
factors: [A7, E3, E7, E8, F8]
entry_points: [prefs_init, prefs_get, prefs_set, prefs_delete]
faulty:
  header_before_copies.c: survives_power_loss
  appends_over_torn_record.c: flash_not_erased
  new_page_for_each_change.c: spares_the_flash
  assumes_spare_page_is_blank.c: flash_not_erased
  error_means_not_written.c: survives_flash_errors
