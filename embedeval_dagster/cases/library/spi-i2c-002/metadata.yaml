id: spi-i2c-002
category: spi-i2c
platform: freertos
difficulty: medium
title: Sharing an SPI bus among tasks
factors: [F8, A8, B1, C6, D6, D9, E2]
entry_points: [spi_bus_init, spi_write_read, spi_hw_done]
faulty:
  binary_semaphore.c: urgent_task_is_not_held_up
  late_completion_kept.c: transfer_ends_as_the_time_runs_out
  selects_first.c: talks_to_each_device_in_its_mode
