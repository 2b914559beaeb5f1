id: linux-driver-002
category: linux-driver
platform: linux
difficulty: hard
title: Record stream that drops by rank and marks its gaps
factors: [D2, D7, D6, E5, E6, F3, F8]
entry_points: [init_module]
faulty:
  skips_after_overflow.c: overflow_during_a_page_fault
  readers_unserialised.c: two_readers_share_the_records
  last_gap_withheld.c: drops_by_rank_and_marks_the_gaps
  copy_holds_up_the_thread.c: overflow_during_a_page_fault
  fault_hides_progress.c: a_bad_buffer_loses_nothing
