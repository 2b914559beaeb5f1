id: spi-i2c-004
category: spi-i2c
platform: zephyr
difficulty: medium
title: Paged registers of a power management chip
factors: [A2, C6, D2, E1, E7, E8, F8]
entry_points: [pmic_read, pmic_update]
faulty:
  keeps_page_after_error.c: finds_page_after_error
  assumes_page_zero.c: reaches_each_page
  writes_flags_back.c: keeps_other_fault_flags
  locks_only_the_read.c: serves_two_threads
