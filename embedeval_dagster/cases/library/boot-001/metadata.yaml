id: boot-001
category: boot
platform: cmsis
difficulty: medium
title: Bootloader choice between two image slots
factors: [B2, C1, C3, E1, E4, E8, F8]
entry_points: [boot_choose]
faulty:
  length_sum.c: distrusts_the_length
  larger_sequence.c: starts_the_newer_image
  entry_anywhere_in_flash.c: falls_back_from_a_bad_image
