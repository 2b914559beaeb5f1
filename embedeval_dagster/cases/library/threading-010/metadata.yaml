id: threading-010
category: threading
platform: zephyr
difficulty: medium
title: Three axis threads meet before each move
factors: [C6, D7]
entry_points: [axis_sync]
faulty:
  stays_counted.c: axis_that_timed_out_is_absent
  slot_taken_for_own.c: meets_for_every_segment
  trusts_the_timeout.c: last_axis_arrives_as_another_times_out
