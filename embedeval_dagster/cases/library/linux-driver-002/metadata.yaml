id: linux-driver-002
category: linux-driver
platform: linux
difficulty: hard
title: Blocking reader of records that an interrupt queues
factors: [D7, D6, E5, E6, F3, F8]
entry_points: [init_module]
faulty:
  skips_after_overflow.c: overflow_during_a_read
  readers_unserialised.c: two_readers_share_the_records
  fault_hides_progress.c: a_bad_buffer_loses_nothing
