id: linux-driver-007
category: linux-driver
platform: linux
difficulty: hard
title: Hot-pluggable device whose files stay open after it is gone
factors: [B5, C5, D3, D6, D10, E2, E9, F8]
entry_points: [init_module]
faulty:
  freed_at_unbind.c: unbinding_ends_the_beeps
  waiters_not_woken.c: unbinding_ends_the_beeps
  write_unlocked.c: unbinding_races_with_a_call
  buzzer_left_on.c: unbinding_ends_the_beeps
  no_pause_after_a_signal.c: a_signal_ends_the_beep
  newest_code_wins.c: a_reader_gets_the_first_of_two_scans
