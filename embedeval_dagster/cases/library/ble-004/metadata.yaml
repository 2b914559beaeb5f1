id: ble-004
category: ble
platform: zephyr
difficulty: hard
title: Alarms delivered by indications
factors: [C5, D7, E1, E6, E7, F8]
entry_points: [alarm_post]
faulty:
  drops_on_any_answer.c: carries_on_with_the_next_connection
  waits_for_next_event.c: tries_again_without_a_buffer
  parameters_on_the_stack.c: use_after_free
