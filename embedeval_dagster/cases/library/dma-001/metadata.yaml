id: dma-001
category: dma
platform: cmsis
difficulty: medium
title: Blocking SPI exchange by DMA behind a data cache
factors: [A2, A3, A4, A5, B1, B2, E1, E8]
entry_points: [spi_exchange]
faulty:
  no_clean.c: exchanges_bytes
  receives_in_place.c: shared_cache_line
  waits_for_ever.c: hang
  deadline_compare.c: survives_counter_wrap
  left_running.c: gives_up_on_dead_hardware
