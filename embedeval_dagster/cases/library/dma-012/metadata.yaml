id: dma-012
category: dma
platform: zephyr
difficulty: medium
title: FPGA trace read by DMA into a heap buffer
factors: [A3, A4, A5, B1, E2, E8]
entry_points: [trace_fetch]
faulty:
  invalidates_afterwards_only.c: fetches_traces
  plain_allocation.c: shared_cache_line
  tail_shares_a_line.c: fetches_odd_lengths
  frees_while_running.c: freed_under_dma
