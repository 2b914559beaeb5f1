id: threading-005
category: threading
platform: freertos
difficulty: easy
title: Control loop on a fixed 10 ms grid
factors: [F8, B2, B3, C2]
entry_points: [control_start]
faulty:
  small_stack.c: stack_overflow
  catches_up.c: skips_missed_points
  relative_delay.c: keeps_to_the_grid
  compares_ticks.c: survives_tick_wrap
