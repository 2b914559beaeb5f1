id: dma-003
category: dma
platform: cmsis
difficulty: hard
title: A packed ring of Ethernet descriptors behind a data cache
factors: [A2, A3, A4, A5, D4, E8]
entry_points: [eth_tx_init, eth_send]
faulty:
  packed_descriptors.c: buffer_ends_while_a_frame_is_queued
  owns_in_ring_order.c: descriptors_are_evicted_early
  cached_own_bit.c: sends_frames
  looks_at_the_first_half.c: fills_up_and_recovers
