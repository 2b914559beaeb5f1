id: dma-009
category: dma
platform: zephyr
difficulty: hard
title: One DMA-fed CRC engine shared by long images and urgent packets
factors: [A3, A5, B1, C6, D2, D9, E2, E7, E8, F3]
entry_points: [crc_fragments]
faulty:
  no_flush.c: sums_fragments
  wakes_on_first_block.c: sums_fragments
  stale_completion.c: late_completion_does_not_end_next_call
  releases_running_channel.c: dma_running
  competes_for_last_channel.c: packets_pass_a_long_image
  takes_turns_list_by_list.c: packet_of_many_fragments_passes_an_image
