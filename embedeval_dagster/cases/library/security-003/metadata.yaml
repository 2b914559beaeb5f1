id: security-003
category: security
platform: zephyr
difficulty: medium
title: A limit on wrong PINs
factors: [D2, E1, E3, F8]
entry_points: [pin_try]
faulty:
  counts_afterwards.c: power_cuts_win_no_guess
  any_read_error_is_new.c: flash_errors_win_no_guess
  no_lock.c: two_threads_win_no_guess
