id: threading-012
category: threading
platform: zephyr
difficulty: hard
title: A timeout around a signing call that cannot be interrupted or repeated
factors: [B1, C2, C5, D10, E1, E7]
entry_points: [se_sign]
faulty:
  late_signature_is_thrown_away.c: chip_finishes_as_the_caller_gives_up
  late_result_answers_the_next_digest.c: late_result_goes_to_nobody
  timed_out_request_stays_queued.c: retries_never_cost_a_second_signature
  small_stack.c: stack_overflow
  signs_the_callers_digest.c: use_after_free
