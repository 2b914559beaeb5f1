id: isr-concurrency-008
category: isr-concurrency
platform: freertos
difficulty: medium
title: Broadcasting the newest position fix from an interrupt
factors: [F8, B1, B2, C6, D3, D5, D7]
entry_points: [fix_init, fix_publish_from_isr, fix_wait]
faulty:
  signal_left_over.c: fix_arrives_anywhere_in_a_wait
  copies_unprotected.c: fix_arrives_during_the_copy
  registers_too_late.c: fix_arrives_anywhere_in_a_wait
  through_the_timer_task.c: wakes_every_waiter_at_once
