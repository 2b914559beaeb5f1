id: timer-002
category: timer
platform: freertos
difficulty: hard
title: Peak-and-hold door strike with its button on the NMI
factors: [F8, B2, B5, D2, D5, D7, D10, E1]
entry_points: [door_init, door_release, door_release_from_nmi, door_lock]
faulty:
  waits_for_the_timer_queue.c: timer_queue_is_full
  pin_written_after_the_decision.c: button_is_pressed_as_the_time_runs_out
  clears_a_newer_request.c: button_is_pressed_as_the_time_runs_out
  compares_ends.c: survives_the_counters_wrap
  pulls_at_every_request.c: button_is_pressed_again_and_again
  restarts_the_timer_in_the_nmi.c: not_isr_safe
