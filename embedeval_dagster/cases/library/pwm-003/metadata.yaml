id: pwm-003
category: pwm
platform: zephyr
difficulty: medium
title: Peltier H-bridge on two preloaded PWM channels
factors: [A1, A8, B5, B6, D2, E7, E8]
entry_points: [tec_init, tec_set]
faulty:
  waits_dead_time_only.c: dead_time
  forgets_side_at_zero.c: dead_time
  pulse_overflows.c: sets_duty
  drops_polarity.c: sets_duty
