id: isr-concurrency-012
category: isr-concurrency
platform: zephyr
difficulty: medium
title: Swap a callback and its context under a zero-latency interrupt
factors: [C6, D2, D4, F8]
entry_points: [tap_set, tap_dispatch]
faulty:
  trusts_irq_lock.c: sample_arrives_during_a_change
  flips_before_filling.c: sample_arrives_during_a_change
  setters_not_serialised.c: two_threads_replace_the_tap
