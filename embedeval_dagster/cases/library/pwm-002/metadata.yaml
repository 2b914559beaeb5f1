id: pwm-002
category: pwm
platform: esp-idf
difficulty: medium
title: Inverted 25 kHz fan drive with a kick-start
factors: [F8, A8, C6, D7, D2]
entry_points: [fan_init, fan_set]
faulty:
  no_lock.c: setting_races_the_end_of_the_kick
  starts_driven.c: stays_off_at_start
  never_steady.c: follows_the_setting
