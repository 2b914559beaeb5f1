id: memory-opt-002
category: memory-opt
platform: zephyr
difficulty: medium
title: Variable-length event history in 256 bytes
factors: [C4, D2, D3, E6, E8]
entry_points: [history_add, history_take]
faulty:
  count_in_a_byte.c: keeps_the_newest_that_fit
  rounded_up_buffer.c: fits_its_budget
  reader_takes_no_lock.c: interrupt_evicts_the_record_being_taken
