id: dma-006
category: dma
platform: stm32-hal
difficulty: hard
title: Vibration sample blocks from circular ADC DMA
factors: [A3, A4, A5, C6, D10, E6]
entry_points: [vibration_start, vibration_stop, vibration_read]
faulty:
  allows_one_more_block.c: block_is_whole_however_long_the_copy_takes
  unpadded_ring.c: shared_cache_line
  forgets_before_stopping.c: block_completes_while_stopping
