id: device-tree-004
category: device-tree
platform: devicetree
difficulty: hard
title: Repartition flash with uneven sectors for updates
factors: [F5, A7, F8]
faulty:
  inherits_read_only.overlay: write_protection
  absolute_address.overlay: erasing_touches_one_partition
  scratch_of_one_external_sector.overlay: sizes_meet_the_needs
  label_used_twice.overlay: build
