id: isr-concurrency-011
category: isr-concurrency
platform: zephyr
difficulty: hard
title: Alarms from nested interrupts to a slow uplink, with gaps reported in place
factors: [D2, D5, D7, E6, E7]
entry_points: [alarm_raise]
faulty:
  gap_sent_when_idle.c: gaps_stay_in_place_under_overload
  retry_by_reschedule.c: alarms_do_not_hurry_a_retry
  waits_for_room.c: blocking_in_isr
