id: uart-004
category: uart
platform: zephyr
difficulty: medium
title: Barcode lines from an interrupt-driven UART
factors: [A1, C1, D5, E4, E5, E6, F8]
entry_points: [scanner_init, scanner_read]
faulty:
  truncates.c: ignores_long_codes
  blames_the_open_code.c: drops_code_with_lost_bytes
  waits_for_room.c: returns_codes
  clears_errors_last.c: noise_during_init_reaches_no_code
