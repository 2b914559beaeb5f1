id: linux-driver-007
category: linux-driver
platform: linux
difficulty: hard
title: Hot-pluggable device whose files stay open after it is gone
factors: [C5, D10, E2, F8]
entry_points: [init_module]
faulty:
  freed_at_unbind.c: use_after_free
  write_unlocked.c: bus_error
  readers_not_woken.c: old_files_outlive_the_card
