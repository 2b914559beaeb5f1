id: threading-008
category: threading
platform: zephyr
difficulty: hard
title: One slow measurement shared by readers of different urgency
factors: [B2, C4, C6, D7, D9, F8]
entry_points: [gas_read, gas_invalidate]
faulty:
  joins_outdated_measurement.c: valve_switches_during_a_measurement
  caches_outdated_value.c: valve_switches_during_a_measurement
  age_in_32_bits.c: old_value_stays_old
  waiters_lend_no_priority.c: urgent_reader_is_not_delayed
  one_mutex_for_the_sensor.c: sharers_wake_after_a_retry_began
