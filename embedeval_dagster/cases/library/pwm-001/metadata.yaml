id: pwm-001
category: pwm
platform: stm32-hal
difficulty: hard
title: PWM whose frequency and duty change while it runs
factors: [A1, A8, B6, D4, E8]
entry_points: [pwm_init, pwm_set]
faulty:
  masks_interrupts.c: period_ends_during_a_change
  forces_an_update.c: finishes_the_current_period
  no_clock.c: starts_low
