id: dma-010
category: dma
platform: zephyr
difficulty: hard
title: Microphone DMA into a pool of blocks lent to a consumer
factors: [A3, A4, A5, C6, D10, E2, E6, E7]
entry_points: [mic_start, mic_stop, mic_get, mic_put]
faulty:
  dirty_lines_survive.c: streams_blocks
  blocks_share_lines.c: overwrites_only_unfetched_blocks
  stop_frees_lent_blocks.c: restarts_with_blocks_lent_out
  fetch_unprotected.c: block_ends_during_fetch
