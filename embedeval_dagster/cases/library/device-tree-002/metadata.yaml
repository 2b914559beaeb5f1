id: device-tree-002
category: device-tree
platform: devicetree
difficulty: medium
title: Battery measurement and a servo output
factors: [F5, B6, A8, C3]
faulty:
  input_as_channel.overlay: battery_is_described
  lower_leg_as_source.overlay: input_settles
  prescaler_off_by_one.overlay: servo_timing
  no_cell_counts.overlay: build
