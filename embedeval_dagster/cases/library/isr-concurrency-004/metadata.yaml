id: isr-concurrency-004
category: isr-concurrency
platform: cmsis
difficulty: hard
title: Trace queue that marks its gaps, for nested writers that may not mask interrupts
factors: [B2, D2, D3, D4, D7, E6]
entry_points: [trace_write, trace_read]
faulty:
  takes_count_after_reserving.c: gap_keeps_its_place
  stale_ticket.c: queue_moves_on_under_a_writer
  reads_reserved_slot.c: reader_interrupts_writer
  plain_drop_count.c: writers_interrupt_each_other
