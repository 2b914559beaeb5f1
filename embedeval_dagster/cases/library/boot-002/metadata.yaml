id: boot-002
category: boot
platform: cmsis
difficulty: hard
title: Image swap with one state page that survives power loss
factors: [A7, E3, F8]
entry_points: [swap_request, swap_run]
faulty:
  erases_state_unguarded.c: survives_an_unsteady_supply
  renews_the_guard.c: survives_an_unsteady_supply
  rewrites_torn_mark.c: flash_not_erased
  saves_each_page.c: survives_cut_while_copying
