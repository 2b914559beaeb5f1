id: isr-concurrency-005
category: isr-concurrency
platform: cmsis
difficulty: medium
title: Gains and status exchanged with an unmaskable control loop
factors: [D1, D3, D4, F8]
entry_points: [gains_set, gains_get, status_publish, status_get]
faulty:
  masks_interrupts.c: gains_change_all_at_once
  one_bit_sequence.c: status_is_of_one_cycle
  plain_counter.c: notices_a_cycle_during_the_read
