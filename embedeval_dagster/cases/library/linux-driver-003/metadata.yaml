id: linux-driver-003
category: linux-driver
platform: linux
difficulty: medium
title: Calibration table set and read by ioctl
factors: [C1, C3, C6, D3, F8]
entry_points: [init_module]
faulty:
  padding_sent.c: leaks_no_kernel_memory
  narrow_product.c: spans_the_whole_range
  converts_unlocked.c: converts_while_the_table_is_replaced
