id: uart-005
category: uart
platform: zephyr
difficulty: hard
title: Request and reply over the asynchronous UART API, with replies that outlive their call
factors: [A5, B1, C1, C6, E1, E5, E7, F3]
entry_points: [link_init, link_transact]
faulty:
  does_not_wait_for_disable.c: exchanges_back_to_back
  ignores_offset.c: joins_reply_with_pauses
  stale_outcome.c: late_reply_is_ignored
  leaves_request_pending.c: held_request_is_withdrawn
  timeout_in_milliseconds.c: exchanges_back_to_back
  takes_rest_of_old_reply.c: late_reply_reaches_into_next_call
  no_event_taken_for_silence.c: late_reply_reaches_into_next_call
