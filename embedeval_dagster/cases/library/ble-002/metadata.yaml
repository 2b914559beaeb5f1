id: ble-002
category: ble
platform: zephyr
difficulty: hard
title: Sending reports as notifications across disconnects
factors: [C5, D6, E5, E7, F8]
entry_points: [report_send]
faulty:
  borrows_the_connection.c: the_next_central_gets_no_tail
  waits_for_dropped_packets.c: hang
  stale_wake_up.c: fills_each_notification
