id: uart-003
category: uart
platform: esp-idf
difficulty: hard
title: Frames from one UART for three tasks, without a task of its own
factors: [F8, E5, E7, B6, B1, D7]
entry_points: [frame_init, frame_receive]
faulty:
  drops_whole_candidate.c: noise_costs_no_frame
  leaves_without_a_word.c: readers_come_and_go
  looks_every_tick.c: sleeps_on_a_silent_line
  truncates_to_ticks.c: never_times_out_early
  zero_timeout_trusts_the_reader.c: finds_a_frame_while_another_task_waits
  yields_once.c: time_slice_ends_inside_a_poll
