id: threading-012
category: threading
platform: zephyr
difficulty: hard
title: A timeout around a signing call that cannot be interrupted
factors: [B1, C2, C5, D10, E1, E7]
entry_points: [se_sign]
faulty:
  timeout_counted_twice.c: waiting_for_a_turn_counts
  turn_lost_at_the_deadline.c: chip_finishes_as_the_caller_gives_up
  small_stack.c: stack_overflow
  signs_the_callers_digest.c: use_after_free
