id: storage-005
category: storage
platform: zephyr
difficulty: medium
title: Patching any byte range of a flash partition
factors: [A7, C2, C3, E1, F8]
entry_points: [table_patch]
faulty:
  erases_for_any_change.c: erases_only_when_it_must
  clears_bits_in_place.c: flash_not_erased
  ignores_read_error.c: reports_errors
