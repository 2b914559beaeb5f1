id: threading-003
category: threading
platform: freertos
difficulty: hard
title: Reader-writer lock with timeouts and priority inheritance
factors: [F8, B1, B2, D6, D7, D9, F3]
entry_points: [table_lock_init, table_read_lock, table_read_unlock, table_write_lock, table_write_unlock]
faulty:
  readers_left_asleep.c: readers_go_on_when_a_writer_gives_up
  timeout_restarts.c: timeouts_count_from_the_call
  grant_after_timeout.c: unlock_races_with_a_timeout
  readers_overtake.c: waiting_writers_go_first
  no_inheritance.c: busy_task_does_not_delay_an_urgent_one
  lends_to_holders_only.c: writer_gives_up_behind_a_busy_task
  saves_inherited_priority.c: holder_owns_a_mutex
  loan_outlives_the_waiter.c: holder_falls_back_when_the_waiter_leaves
  writer_keeps_its_own_time.c: writer_is_preempted_as_it_goes_to_sleep
