id: dma-003
category: dma
platform: cmsis
difficulty: hard
title: Ethernet transmit descriptors behind a data cache
factors: [A2, A3, A4, A5, D4, E8]
entry_points: [eth_tx_init, eth_send]
faulty:
  packed_descriptors.c: frame_ends_while_the_next_is_queued
  owns_before_cleaning.c: descriptor_is_evicted_early
  cached_own_bit.c: sends_frames
