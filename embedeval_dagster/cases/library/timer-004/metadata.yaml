id: timer-004
category: timer
platform: zephyr
difficulty: hard
title: Stop-and-wait retransmission with acknowledgements and aborts that race the timeout
factors: [C6, D6, D7, D10, F8]
entry_points: [arq_send, arq_abort, arq_on_ack]
faulty:
  stale_wake_up.c: gives_up_after_three_transmissions
  reset_after_transmitting.c: acknowledgement_comes_twice
  timer_started_before_transmitting.c: gives_up_after_three_transmissions
  waits_only_when_it_aborted.c: abort_in_every_state
  abort_flushes_the_work.c: abort_in_every_state
