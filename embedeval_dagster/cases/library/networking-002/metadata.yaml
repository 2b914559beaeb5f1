id: networking-002
category: networking
platform: zephyr
difficulty: hard
title: A framed TCP call with one deadline
factors: [B1, C1, E5, E7]
entry_points: [rpc_init, rpc_call]
faulty:
  blocking_connect.c: keeps_one_deadline
  misses_idle_close.c: reconnects_without_repeating
  assumes_whole_sends.c: copes_with_small_pieces
