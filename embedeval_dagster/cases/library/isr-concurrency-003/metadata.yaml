id: isr-concurrency-003
category: isr-concurrency
platform: cmsis
difficulty: hard
title: A 64-bit clock that can be stepped, and edge stamps, without masking
factors: [A1, A2, A6, B2, D3, D7, F8]
entry_points: [timebase_init, timebase_now, timebase_step, TIMER_IRQHandler]
faulty:
  open_handler.c: tells_time_inside_the_handler
  modifies_status.c: keeps_wrap_during_the_handler
  stamps_with_base.c: stamps_edge_near_a_wrap
  keeps_old_flags.c: ignores_what_the_bootloader_left
  stamps_after_the_step.c: stamps_edge_next_to_a_step
