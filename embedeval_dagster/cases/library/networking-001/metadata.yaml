id: networking-001
category: networking
platform: esp-idf
difficulty: hard
title: Wi-Fi station that reconnects with back-off and changes network on a shared radio
factors: [F8, B7, B1, E7, D10, C6, D6]
entry_points: [link_init, link_start, link_stop, link_is_up]
faulty:
  trusts_late_events.c: old_events_do_not_reach_a_new_start
  cuts_the_ssid.c: connects_and_stops
  ignores_connect_error.c: retries_a_refused_connect
  one_flag_for_all_marks.c: restarts_twice_behind_late_events
  retries_without_the_lock.c: stop_races_with_the_link
