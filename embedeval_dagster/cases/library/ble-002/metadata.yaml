id: ble-002
category: ble
platform: zephyr
difficulty: hard
title: Sending reports as notifications across stalls and disconnects
factors: [B1, C5, D6, E2, E5, E7, F8]
entry_points: [report_send]
faulty:
  borrows_the_connection.c: the_next_central_gets_no_tail
  waits_for_dropped_packets.c: hang
  stale_wake_up.c: fills_each_notification
  takes_an_earlier_completion.c: gives_up_on_a_stalled_link
  notifies_from_the_caller.c: gives_up_on_a_stalled_link
  lends_the_callers_bytes.c: gives_up_on_a_stalled_link
