id: isr-concurrency-007
category: isr-concurrency
platform: freertos
difficulty: medium
title: Receiving from an SPI CAN controller on an edge interrupt
factors: [F8, A1, A6, D5, D7, E7]
entry_points: [can_rx_start, CAN_INT_IRQHandler, can_rx_overflows]
faulty:
  waits_for_first_edge.c: frames_wait_at_start
  gives_up_on_error.c: recovers_from_bus_errors
  suspend_and_resume.c: frame_arrives_at_any_moment
