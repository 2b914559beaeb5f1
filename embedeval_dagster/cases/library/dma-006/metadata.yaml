id: dma-006
category: dma
platform: stm32-hal
difficulty: hard
title: Vibration sample blocks from circular ADC DMA while the core stalls
factors: [A3, A4, A5, C6, D10, D3, E6]
entry_points: [vibration_start, vibration_stop, vibration_read]
faulty:
  unverified_copy.c: block_is_whole_however_long_the_copy_takes
  unpadded_ring.c: shared_cache_line
  two_block_ring.c: numbers_survive_a_stall
  trusts_the_mask.c: core_stalls_at_any_instruction
  counts_on_after_stopping.c: starts_afresh
