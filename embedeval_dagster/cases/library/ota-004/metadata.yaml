id: ota-004
category: ota
platform: zephyr
difficulty: medium
title: Applying a delta patch
factors: [A7, C1, E1, E4]
entry_points: [delta_apply]
faulty:
  sum_wraps.c: refuses_malformed_patches
  unpadded_tail.c: builds_the_image
  trusts_the_patch.c: notices_another_base_image
