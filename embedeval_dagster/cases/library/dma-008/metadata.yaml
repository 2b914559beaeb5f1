id: dma-008
category: dma
platform: freertos
difficulty: hard
title: Shared UART transmit queue by DMA, with flush
factors: [F8, A3, A5, B1, D2, D7, E5, E6]
entry_points: [tx_init, tx_write, tx_flush, tx_dma_done]
faulty:
  no_clean.c: sends_messages_in_order
  assumes_all_was_sent.c: resends_after_a_short_transfer
  flush_waits_for_idle.c: each_flush_waits_for_its_own_data
  notification_left_over.c: transfer_ends_at_any_moment
