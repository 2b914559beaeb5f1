id: isr-concurrency-010
category: isr-concurrency
platform: zephyr
difficulty: medium
title: Flight recorder overwritten by a zero-latency interrupt
factors: [D1, D3, E8]
entry_points: [trace_record, trace_latest, trace_await]
faulty:
  plain_counter.c: await_sees_new_samples
  trusts_irq_lock.c: samples_arrive_during_a_read
