id: dma-004
category: dma
platform: stm32-hal
difficulty: medium
title: Log output queued for UART DMA
factors: [A3, A5, A6, D2, D7, E7]
entry_points: [log_write]
faulty:
  frees_at_start.c: never_overwrites_what_is_being_sent
  any_error_ends_the_transfer.c: ignores_events_that_are_not_its_own
  no_clean.c: sends_messages_in_order
  open_callback.c: interrupt_writes_as_a_transfer_ends
  asks_the_handle.c: interrupt_writes_as_a_transfer_ends
