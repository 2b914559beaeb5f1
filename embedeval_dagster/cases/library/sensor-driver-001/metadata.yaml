id: sensor-driver-001
category: sensor-driver
platform: esp-idf
difficulty: medium
title: SHT4x humidity sensor on the I2C master driver
factors: [A9, B5, E4, E1, B1, D6]
entry_points: [sht4x_init, sht4x_read]
faulty:
  one_tick_delay.c: waits_for_the_measurement
  narrow_product.c: converts_readings
  no_lock.c: serves_two_tasks
