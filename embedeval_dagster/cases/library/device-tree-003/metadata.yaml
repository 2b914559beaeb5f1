id: device-tree-003
category: device-tree
platform: devicetree
difficulty: hard
title: Add a flash chip and a radio to a shared SPI bus
factors: [F5, A8, F8, B6]
faulty:
  size_in_bytes.overlay: chips_are_described
  ignores_the_inverter.overlay: each_chip_has_its_select
  display_too_fast.overlay: speeds_and_delays
  replaces_the_pins.overlay: bus_pins_in_both_states
  uart_keeps_busy.overlay: no_pin_is_claimed_twice
