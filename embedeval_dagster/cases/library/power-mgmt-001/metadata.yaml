id: power-mgmt-001
category: power-mgmt
platform: freertos
difficulty: hard
title: Shared sensor rail with settling, delayed switch-off and over-current trips
factors: [B5, B9, C4, D7, D9, D10, E2, E7]
entry_points: [rail_init, rail_get, rail_put, rail_tripped_from_isr]
faulty:
  five_ticks.c: settles_before_any_user
  no_second_try.c: failed_switch_off_is_made_up_for
  error_means_still_on.c: failed_switch_off_is_made_up_for
  counts_failed_users.c: failed_switch_on_leaves_no_user
  error_means_still_off.c: failed_switch_on_leaves_no_user
  trip_during_the_transfer.c: inrush_trips_the_rail
