id: dma-011
category: dma
platform: zephyr
difficulty: hard
title: LED strip frames by DMA, with a switched supply
factors: [A1, A3, A5, A9, B5, D7, E7, F8]
entry_points: [strip_init, strip_show]
faulty:
  forgets_the_fifo.c: no_latch_gap
  copies_unlocked.c: frame_or_gap_ends_during_show
  no_resend.c: resends_after_error
  no_flush.c: shows_frames
  cuts_supply_at_end_of_dma.c: data_without_supply
