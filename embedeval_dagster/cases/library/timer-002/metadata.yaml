id: timer-002
category: timer
platform: freertos
difficulty: hard
title: Retriggerable door strike
factors: [F8, B2, D5, D7, D10, E1]
entry_points: [door_init, door_release, door_release_from_isr, door_lock]
faulty:
  one_shot_timer.c: timer_queue_is_full
  pin_written_after_the_decision.c: button_is_pressed_at_any_moment
  compares_ends.c: survives_tick_wrap
