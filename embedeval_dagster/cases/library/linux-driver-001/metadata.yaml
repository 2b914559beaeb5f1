id: linux-driver-001
category: linux-driver
platform: linux
difficulty: hard
title: Arming, suspend and a clock that can fail, on a shared interrupt
factors: [A1, B1, B9, D7, D10, E2, E7, F8]
entry_points: [init_module]
faulty:
  irq_outlives_clock.c: bus_hang
  trusts_armed_after_failed_resume.c: recovers_when_the_clock_fails
  blind_while_suspended.c: keeps_watch_while_suspended
  supply_left_on.c: failed_arming_leaves_it_off
  swallows_deferral.c: unwinds_after_each_failure
