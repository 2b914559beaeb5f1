id: timer-001
category: timer
platform: cmsis
difficulty: hard
title: Several alarms on one compare register
factors: [A6, B2, D10, D2, D7, F8]
entry_points: [alarm_init, alarm_start, alarm_cancel, TIMER_IRQHandler]
faulty:
  trusts_a_margin.c: short_delay_is_not_missed
  signed_remainder.c: long_delays_and_wrap
  collects_then_calls.c: callback_changes_alarms_that_are_due
