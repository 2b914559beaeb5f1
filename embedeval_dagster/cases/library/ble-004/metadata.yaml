id: ble-004
category: ble
platform: zephyr
difficulty: hard
title: Alarms that are indicated or withdrawn
factors: [C5, C6, D7, E1, E6, E7, F8]
entry_points: [alarm_post, alarm_withdraw]
faulty:
  drops_on_any_answer.c: carries_on_with_the_next_connection
  waits_for_next_event.c: tries_again_without_a_buffer
  parameters_on_the_stack.c: use_after_free
  refusal_forgets_earlier_send.c: remembers_what_may_have_been_seen
  refusal_counts_as_sent.c: remembers_what_may_have_been_seen
  marks_after_sending.c: a_withdrawn_alarm_is_never_sent
