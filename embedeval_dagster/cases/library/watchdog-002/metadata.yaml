id: watchdog-002
category: watchdog
platform: freertos
difficulty: medium
title: Task supervisor with a deadline for each task
factors: [F8, B2, B4, D9, E8]
entry_points: [sup_init, sup_register, sup_check_in, sup_pause]
faulty:
  only_the_poll_judges.c: late_client_is_not_forgiven
  low_priority.c: survives_a_long_computation
  compares_ticks.c: survives_tick_wrap
