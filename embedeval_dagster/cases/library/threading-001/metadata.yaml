id: threading-001
category: threading
platform: freertos
difficulty: hard
title: Calls to a coprocessor that has fewer tags than callers
factors: [F8, B1, C1, C5, C6, D7, D9, D10, E2, E6]
entry_points: [rpc_init, rpc_call, rpc_on_reply]
faulty:
  timeout_frees_the_tag.c: survives_a_dead_link
  hundred_ticks.c: lost_replies_free_their_tags
  caller_frees_the_tag.c: starved_callers_hold_nobody_up
  signal_left_over.c: reply_races_with_timeout
  default_notification.c: leaves_the_callers_notification_alone
