id: dma-007
category: dma
platform: freertos
difficulty: hard
title: Microphone blocks from circular DMA
factors: [F8, A3, A4, A5, B1, D3, E6]
entry_points: [mic_start, mic_read, MIC_IRQHandler]
faulty:
  trusts_both_flags.c: interrupt_comes_late
  trusts_a_single_flag.c: interrupt_comes_almost_a_block_late
  reads_unprotected.c: block_arrives_during_a_read
  no_invalidate.c: gives_blocks_in_order
  unaligned_buffer.c: shared_cache_line
