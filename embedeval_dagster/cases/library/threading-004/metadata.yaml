id: threading-004
category: threading
platform: freertos
difficulty: hard
title: Starting and stopping a sampling task
factors: [F8, C4, C6, D6, D9, D10, E1]
entry_points: [sampler_init, sampler_start, sampler_stop]
faulty:
  waits_for_itself.c: subscriber_stops_it
  second_stop_returns_early.c: subscriber_stops_it
  task_per_start.c: restarts_while_the_cpu_is_busy
  one_lock_for_everything.c: settings_code_starts_it
  waits_for_a_starved_task.c: stops_while_a_report_is_signed
