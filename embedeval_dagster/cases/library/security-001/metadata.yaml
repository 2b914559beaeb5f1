id: security-001
category: security
platform: zephyr
difficulty: hard
title: Authenticated commands with a replay window and a wear budget
factors: [A7, C1, C3, E1, E3, E4]
entry_points: [command_init, command_receive]
faulty:
  window_empty_after_reset.c: no_replay_after_power_loss
  unbounded_shift.c: keeps_the_window
  read_error_means_new.c: no_replay_after_an_error
  writes_for_each_frame.c: spares_the_flash
  ceiling_wraps.c: resets_cost_few_counters
