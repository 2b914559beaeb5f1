id: isr-concurrency-009
category: isr-concurrency
platform: zephyr
difficulty: medium
title: Galvanometer points queued for a zero-latency interrupt
factors: [D1, D2, D4, D5, D6, E6]
entry_points: [scan_push, scan_next, scan_drain]
faulty:
  plain_indices.c: drain_sees_the_queue_empty
  slot_claimed_first.c: point_is_whole_when_it_is_taken
  count_under_irq_lock.c: mirror_takes_one_during_a_push
  drain_sleeps.c: not_isr_safe
