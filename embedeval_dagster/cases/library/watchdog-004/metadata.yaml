id: watchdog-004
category: watchdog
platform: zephyr
difficulty: easy
title: Factory reset of a slow flash under the watchdog
factors: [A1, B4, E1, F3]
entry_points: [factory_wipe]
faulty:
  feeds_while_busy.c: resets_when_chip_locks_up
  id_taken_for_error.c: wipes_and_hands_over
  pauses_in_sleep.c: wipes_and_hands_over
