id: timer-004
category: timer
platform: zephyr
difficulty: hard
title: Stop-and-wait retransmission with acknowledgements that race the timeout
factors: [C6, D10, D7, F8]
entry_points: [arq_send, arq_on_ack]
faulty:
  stale_acknowledgement.c: acknowledgement_races_the_timeout
  reset_after_transmitting.c: acknowledgement_comes_twice
  timer_started_before_transmitting.c: gives_up_after_three_transmissions
