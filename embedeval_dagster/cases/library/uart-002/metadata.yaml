id: uart-002
category: uart
platform: freertos
difficulty: medium
title: Line reader for a modem UART
factors: [F8, A6, B1, C1, D7, E6, E8]
entry_points: [line_init, line_read, UART_IRQHandler]
faulty:
  no_room_for_carriage_return.c: holds_three_longest_lines
  ring_one_byte_short.c: holds_three_longest_lines
  overrun_blames_the_earlier_byte.c: discards_lines_with_lost_bytes
