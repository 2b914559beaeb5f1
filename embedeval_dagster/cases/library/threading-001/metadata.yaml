id: threading-001
category: threading
platform: freertos
difficulty: hard
title: Tagged calls to a coprocessor from several tasks
factors: [F8, B1, C1, C5, C6, D7, D10, E2, E6]
entry_points: [rpc_init, rpc_call, rpc_on_reply]
faulty:
  tag_is_the_slot.c: ignores_late_replies
  signal_left_over.c: reply_races_with_timeout
  tags_wrap_freely.c: keeps_a_waiting_tag_reserved
  copies_outside_the_lock.c: reply_races_with_timeout
  default_notification.c: leaves_the_callers_notification_alone
