id: adc-001
category: adc
platform: stm32-hal
difficulty: medium
title: Battery voltage through a switched divider
factors: [B1, B5, C3, E2, E4]
entry_points: [battery_read_mv]
faulty:
  narrow_product.c: reads_any_voltage_on_any_supply
  short_sampling.c: reads_a_low_voltage
  waits_for_ever.c: hang
  returns_with_divider_on.c: cleans_up_after_a_dead_conversion
