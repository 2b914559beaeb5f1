id: dma-009
category: dma
platform: zephyr
difficulty: hard
title: CRC of a fragment list by linked DMA blocks
factors: [A3, A5, B1, C6, D2, E2, E8, F3]
entry_points: [crc_fragments]
faulty:
  no_flush.c: sums_fragments
  wakes_on_first_block.c: sums_fragments
  stale_completion.c: late_completion_does_not_end_next_call
  releases_running_channel.c: dma_running
