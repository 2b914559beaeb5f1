id: memory-opt-004
category: memory-opt
platform: zephyr
difficulty: hard
title: Validate arbitrarily nested BER in little memory and time
factors: [B1, C1, C2, C4, D2, F8]
entry_points: [tlv_count]
faulty:
  recursive.c: stack_overflow
  closes_across_a_known_length.c: rejects_malformed_messages
  one_pass_per_level.c: deep_nesting_is_quick
  trusts_the_depth.c: finds_a_fault_deep_inside
