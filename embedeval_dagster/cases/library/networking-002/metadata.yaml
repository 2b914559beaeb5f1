id: networking-002
category: networking
platform: zephyr
difficulty: hard
title: A framed TCP call that stays in step after timeouts
factors: [B1, C1, E5, E7]
entry_points: [rpc_init, rpc_call]
faulty:
  blocking_connect.c: keeps_one_deadline
  misses_idle_close.c: reconnects_without_repeating
  assumes_whole_sends.c: copes_with_small_pieces
  closes_after_any_error.c: keeps_the_connection_in_step
  forgets_half_a_reply.c: keeps_one_deadline
  close_hidden_by_late_reply.c: keeps_the_connection_in_step
  keeps_half_a_request.c: abandons_half_a_request
