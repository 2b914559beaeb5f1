id: ota-003
category: ota
platform: zephyr
difficulty: hard
title: Confirming a trial image by its heartbeats, or rolling it back
factors: [B1, E1, E4, E7, F8]
entry_points: [trial_start, trial_report]
faulty:
  deadline_on_work_queue.c: rolls_back_a_stuck_image
  keeps_first_schedule.c: a_short_fault_starts_the_wait_again
  assumes_confirmed.c: tries_again_to_confirm
  reports_never_lapse.c: a_silent_subsystem_is_not_healthy
  misses_a_short_lapse.c: a_late_report_starts_the_wait_again
