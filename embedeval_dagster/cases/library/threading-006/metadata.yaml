id: threading-006
category: threading
platform: zephyr
difficulty: hard
title: Event bus whose listeners block, unsubscribe and publish
factors: [D10, D6, D9, F8]
entry_points: [bus_subscribe, bus_unsubscribe, bus_publish]
faulty:
  lock_held_in_listeners.c: slow_listener_holds_nobody_up
  waits_only_once.c: unsubscribe_waits_for_every_call
  waits_only_when_found.c: unsubscribe_waits_for_every_call
