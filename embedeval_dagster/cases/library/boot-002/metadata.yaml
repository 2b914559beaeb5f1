id: boot-002
category: boot
platform: cmsis
difficulty: hard
title: Image swap through a scratch page that survives power loss
factors: [A7, E3, F8]
entry_points: [swap_request, swap_run]
faulty:
  one_state_page.c: survives_cut_while_recording_progress
  rewrites_torn_mark.c: flash_not_erased
  saves_each_page.c: survives_cut_while_copying
