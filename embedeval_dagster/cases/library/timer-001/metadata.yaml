id: timer-001
category: timer
platform: cmsis
difficulty: hard
title: Periodic alarms on one compare register of a 32 kHz timer
factors: [A6, B2, B3, B6, D10, D2, D7, F8]
entry_points: [alarm_init, alarm_start, alarm_cancel, TIMER_IRQHandler]
faulty:
  trusts_a_margin.c: short_delay_is_not_missed
  counts_from_the_last_step.c: expired_early
  rounds_each_period.c: periods_do_not_drift
  advances_after_the_call.c: slow_callback_changes_alarms_that_are_due
