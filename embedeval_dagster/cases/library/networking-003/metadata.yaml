id: networking-003
category: networking
platform: zephyr
difficulty: medium
title: Connecting with back-off, and cancelling
factors: [B7, C6, E1, E2]
entry_points: [uplink_connect, uplink_cancel]
faulty:
  shift_overflows.c: backs_off
  success_beats_cancel.c: can_be_cancelled
  remembers_old_cancel.c: an_idle_cancel_is_forgotten
