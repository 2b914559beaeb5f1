id: threading-006
category: threading
platform: zephyr
difficulty: hard
title: Event bus whose listeners block, publish and wait for each other to leave
factors: [D10, D6, D9, F8]
entry_points: [bus_subscribe, bus_unsubscribe, bus_publish]
faulty:
  lock_held_in_listeners.c: slow_listener_holds_nobody_up
  waits_only_once.c: unsubscribe_waits_for_every_call
  waits_only_when_found.c: unsubscribe_waits_for_every_call
  refuses_behind_any_waiter.c: listeners_wait_for_each_other
  wait_outlives_the_slot.c: finished_wait_is_no_deadlock
