id: memory-opt-003
category: memory-opt
platform: zephyr
difficulty: easy
title: Stream a crash dump as one line of hex on a small stack
factors: [C2, C4, E2, E5]
entry_points: [dump_send]
faulty:
  large_chunks.c: stack_overflow
  static_buffers.c: fits_its_budget
  one_write_is_enough.c: two_threads_share_a_slow_port
