id: pwm-001
category: pwm
platform: stm32-hal
difficulty: hard
title: PWM that changes while it runs, with an exact dose count
factors: [A1, A6, A8, B6, D2, D4, D7, E8]
entry_points: [pwm_init, pwm_set, pwm_dose]
faulty:
  no_clock.c: starts_low
  forces_an_update.c: period_disturbed
  holds_updates_off.c: period_ends_during_a_change
  guards_with_the_preload.c: second_change_as_the_period_ends
  dose_misses_a_pending_period.c: period_ends_inside_a_critical_section
  disables_only_its_own_line.c: change_is_held_up_past_the_end_of_the_period
