id: timer-003
category: timer
platform: zephyr
difficulty: medium
title: An address lease that may last for years
factors: [B2, B6, C3, C6, D10]
entry_points: [lease_start, lease_remaining_s]
faulty:
  seconds_macro.c: long_leases
  only_reschedules.c: new_lease_while_an_old_callback_is_queued
