id: spi-i2c-001
category: spi-i2c
platform: stm32-hal
difficulty: medium
title: Reads and writes of a paged I2C EEPROM
factors: [A7, B1, B2, C3, F8]
entry_points: [eeprom_read, eeprom_write]
faulty:
  trials_as_a_delay.c: writes_across_pages
  range_sum.c: refuses_bad_ranges
  polls_for_ever.c: gives_up_on_a_silent_chip
