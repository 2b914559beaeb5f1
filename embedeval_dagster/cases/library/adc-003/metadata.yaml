id: adc-003
category: adc
platform: zephyr
difficulty: medium
title: Voltage, current and power from one ADC scan
factors: [A1, A9, C3, E1, F3]
entry_points: [meter_init, meter_read]
faulty:
  samples_in_listed_order.c: measures_discharge
  whole_millivolts.c: measures_discharge
  power_in_32_bits.c: measures_full_load
  unsigned_samples.c: measures_braking
