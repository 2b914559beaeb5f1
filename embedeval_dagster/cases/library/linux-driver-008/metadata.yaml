id: linux-driver-008
category: linux-driver
platform: linux
difficulty: easy
title: Three scratch devices behind one character driver
factors: [C1, E2, F8]
entry_points: [init_module]
faulty:
  cdev_left_behind.c: leak
  ignores_position.c: stops_at_the_end
