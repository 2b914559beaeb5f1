id: dma-008
category: dma
platform: freertos
difficulty: hard
title: Shared UART transmit queue by DMA, with flush and discard
factors: [F8, A3, A5, B1, D2, D7, D10, C6, E5, E6]
entry_points: [tx_init, tx_write, tx_discard, tx_flush, tx_dma_done]
faulty:
  no_clean.c: sends_messages_in_order
  assumes_all_was_sent.c: resends_after_a_short_transfer
  flush_waits_for_idle.c: each_flush_waits_for_its_own_data
  notification_left_over.c: transfer_ends_at_any_moment
  abort_meets_the_end.c: transfer_ends_during_a_discard
  ignores_what_the_abort_reports.c: discard_comes_between_two_messages
  discard_completes_no_flush.c: discard_comes_between_two_messages
