id: linux-driver-005
category: linux-driver
platform: linux
difficulty: hard
title: Queued DMA captures, with timeouts, withdrawal and a slow abort
factors: [A3, A5, C6, D2, D7, D10, E1, E2, F8]
entry_points: [init_module]
faulty:
  stale_timeout.c: a_trigger_races_with_the_timeout
  freed_during_abort.c: unmapped_dma
  abort_not_awaited.c: each_capture_has_its_own_timeout
  mapping_unchecked.c: survives_each_failure
