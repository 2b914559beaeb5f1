id: uart-001
category: uart
platform: cmsis
difficulty: medium
title: Interrupt-driven RS-485 transmitter
factors: [A2, A6, D7, E6]
entry_points: [rs485_write, UART_TX_IRQHandler]
faulty:
  releases_when_tdr_empties.c: sends_and_releases_the_bus
  open_handler.c: shares_the_control_register
  drives_before_queueing.c: message_arrives_as_the_last_one_ends
