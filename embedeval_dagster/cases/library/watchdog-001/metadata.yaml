id: watchdog-001
category: watchdog
platform: cmsis
difficulty: medium
title: Job supervision with a window watchdog
factors: [B2, B4, B6, D7]
entry_points: [supervisor_start, supervisor_poll, supervisor_checkin, supervisor_pause]
faulty:
  nominal_window.c: feeds_inside_the_window
  only_the_poll_judges.c: remembers_a_stall_between_two_polls
  time_read_before_masking.c: check_in_interrupts_the_poll
