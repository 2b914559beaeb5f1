id: dma-010
category: dma
platform: zephyr
difficulty: hard
title: Stereo microphone DMA into lent blocks that stay aligned to frames
factors: [A3, A4, A5, C6, D10, E2, E5, E6, E7]
entry_points: [mic_start, mic_stop, mic_get, mic_put]
faulty:
  dirty_lines_survive.c: streams_blocks
  blocks_share_lines.c: overwrites_only_unfetched_blocks
  stop_frees_lent_blocks.c: restarts_with_blocks_lent_out
  fetch_unprotected.c: block_ends_during_fetch
  ignores_half_frames.c: channels_swapped
  realigns_after_errors_only.c: channels_swapped
