id: adc-002
category: adc
platform: esp-idf
difficulty: easy
title: 4-20 mA pressure transmitter on the oneshot ADC
factors: [F3, E1, E2, E8]
entry_points: [pressure_open, pressure_read, pressure_close]
faulty:
  keeps_the_unit.c: failed_open_gives_everything_back
  needs_calibration.c: reads_pressure
  wraps_below_zero.c: knows_the_ends_of_the_range
