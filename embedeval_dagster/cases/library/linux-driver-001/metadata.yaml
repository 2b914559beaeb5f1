id: linux-driver-001
category: linux-driver
platform: linux
difficulty: hard
title: Probe that powers a block up and unwinds, on a shared interrupt
factors: [A1, B1, D10, E2, F8]
entry_points: [init_module]
faulty:
  irq_outlives_clock.c: bus_hang
  supply_left_on.c: unwinds_after_each_failure
  swallows_deferral.c: unwinds_after_each_failure
