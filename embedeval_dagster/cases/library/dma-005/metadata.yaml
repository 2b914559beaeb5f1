id: dma-005
category: dma
platform: cmsis
difficulty: hard
title: Long display transfers by DMA that can be paused and cancelled
factors: [A1, A2, A5, A6, C3, C6, D10, D2, D7, D8]
entry_points: [lcd_dma_init, lcd_send, lcd_cancel, lcd_pause, lcd_resume, DMA_CH1_IRQHandler]
faulty:
  no_wait_for_stop.c: cancels
  modifies_flags.c: leaves_other_drivers_alone
  short_count.c: sends_long_transfers
  waits_under_the_mask.c: long_critical_section
  open_handler.c: touch_interrupts_the_driver
  pause_clears_the_flags.c: bus_fault_ends_the_last_item_before_a_pause
