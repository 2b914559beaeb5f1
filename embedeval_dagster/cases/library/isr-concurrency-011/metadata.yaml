id: isr-concurrency-011
category: isr-concurrency
platform: zephyr
difficulty: hard
title: Alarms from a zero-latency interrupt and others to a slow uplink, with gaps reported in place
factors: [D2, D5, D7, E6, E7]
entry_points: [alarm_raise]
faulty:
  gap_sent_when_idle.c: gaps_stay_in_place_under_overload
  gap_taken_after_the_place.c: detector_fires_inside_a_raise
  count_read_after_the_slots.c: detector_fires_inside_the_sender
  kernel_queue.c: not_isr_safe
