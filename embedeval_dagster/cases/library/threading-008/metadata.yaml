id: threading-008
category: threading
platform: zephyr
difficulty: hard
title: One slow measurement shared by concurrent readers
factors: [B2, C6, D7, F8]
entry_points: [gas_read, gas_invalidate]
faulty:
  joins_outdated_measurement.c: valve_switches_during_a_measurement
  caches_outdated_value.c: valve_switches_during_a_measurement
  age_in_32_bits.c: old_value_stays_old
