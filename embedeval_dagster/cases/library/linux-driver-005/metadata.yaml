id: linux-driver-005
category: linux-driver
platform: linux
difficulty: hard
title: Reads filled by DMA, with a timeout, signals and a slow abort
factors: [A3, A5, C6, D2, E1, E2]
entry_points: [init_module]
faulty:
  abort_not_awaited.c: recovers_from_a_timeout
  mapping_unchecked.c: survives_each_failure
  signal_leaves_it_running.c: recovers_from_a_signal
