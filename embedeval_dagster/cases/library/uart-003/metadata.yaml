id: uart-003
category: uart
platform: esp-idf
difficulty: hard
title: Frames from the UART driver within one overall timeout
factors: [F8, E5, E7, B6, B1]
entry_points: [frame_receive]
faulty:
  drops_whole_candidate.c: noise_costs_no_frame
  reads_the_rest_at_once.c: timeout_covers_the_whole_call
  truncates_to_ticks.c: never_times_out_early
