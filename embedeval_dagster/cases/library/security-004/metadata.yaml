id: security-004
category: security
platform: zephyr
difficulty: hard
title: Sealing messages under numbers that never repeat
factors: [A7, C1, C3, D2, E1, E3, F8]
entry_points: [seal_message]
faulty:
  limit_wraps.c: stops_at_the_last_number
  reserves_before_writing.c: errors_repeat_no_number
  writes_for_each_message.c: spares_the_flash
  full_block_at_each_boot.c: brown_outs_keep_the_server_in_step
