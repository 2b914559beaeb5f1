id: ble-001
category: ble
platform: zephyr
difficulty: easy
title: A label characteristic with long reads and writes
factors: [C1, D3, F3, F8]
entry_points: [label_get]
faulty:
  length_without_offset.c: refuses_bad_writes
  prepare_returns_length.c: reads_and_writes_long_values
  unlocked_copy.c: the_display_sees_whole_labels
