id: power-mgmt-001
category: power-mgmt
platform: freertos
difficulty: hard
title: Shared sensor rail with settling and delayed switch-off
factors: [B5, B9, D10, E2, E7]
entry_points: [rail_init, rail_get, rail_put]
faulty:
  five_ticks.c: settles_before_any_user
  trusts_the_expiry.c: user_comes_as_the_time_runs_out
  no_second_try.c: failed_switch_off_is_made_up_for
  counts_failed_users.c: failed_switch_on_leaves_no_user
