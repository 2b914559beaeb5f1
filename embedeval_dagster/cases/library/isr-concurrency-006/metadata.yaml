id: isr-concurrency-006
category: isr-concurrency
platform: freertos
difficulty: easy
title: Event queue for tasks and interrupts alike
factors: [F8, B1, D2, D5, E6]
entry_points: [event_init, event_post, event_get, event_take_dropped]
faulty:
  no_yield.c: wakes_the_logger_at_once
  plain_increment.c: counts_every_drop
  task_critical_section.c: not_isr_safe
