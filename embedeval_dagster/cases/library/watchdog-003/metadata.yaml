id: watchdog-003
category: watchdog
platform: zephyr
difficulty: medium
title: Watchdog for a backlog that may be idle for hours
factors: [B2, B4, D2, D9, E1]
entry_points: [guard_start, guard_job_added, guard_job_done]
faulty:
  adding_counts_as_progress.c: new_jobs_are_no_progress
  idle_time_counts.c: rests_then_notices_stall
  pauses_in_sleep.c: rests_then_notices_stall
  feeds_from_work_queue.c: survives_a_computing_worker
