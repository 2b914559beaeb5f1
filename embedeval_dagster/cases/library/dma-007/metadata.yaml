id: dma-007
category: dma
platform: freertos
difficulty: hard
title: Microphone blocks from circular DMA, across CPU stalls
factors: [F8, A3, A4, A5, B1, B6, D3, E6]
entry_points: [mic_start, mic_read, MIC_IRQHandler]
faulty:
  trusts_the_flags.c: stall_holds_the_interrupt_up
  checks_the_half_only.c: stall_falls_inside_the_handler
  reads_unprotected.c: block_arrives_during_a_read
  no_invalidate.c: gives_blocks_in_order
  unaligned_buffer.c: shared_cache_line
