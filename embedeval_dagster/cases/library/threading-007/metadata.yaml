id: threading-007
category: threading
platform: zephyr
difficulty: hard
title: Coalescing write-back of preferences to slow flash, with a deadline for every flush
factors: [B2, D2, D7, D9, E7, F8]
entry_points: [prefs_set, prefs_flush]
faulty:
  cleaned_after_the_write.c: change_during_a_write_is_saved
  flush_trusts_the_flag.c: flush_meets_a_background_write
  deadline_in_32_bits.c: steady_changes_are_saved_each_second
  flushers_queue_on_a_mutex.c: busy_flushers_starve_nobody
