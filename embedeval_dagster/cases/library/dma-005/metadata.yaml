id: dma-005
category: dma
platform: cmsis
difficulty: hard
title: Long display transfers by DMA that can be cancelled
factors: [A1, A2, A5, A6, C3, D10, D7]
entry_points: [lcd_dma_init, lcd_send, lcd_cancel, DMA_CH1_IRQHandler]
faulty:
  no_wait_for_stop.c: cancels
  interrupt_left_pending.c: cancel_races_with_completion
  modifies_flags.c: leaves_other_drivers_alone
  short_count.c: sends_long_transfers
