id: memory-opt-004
category: memory-opt
platform: zephyr
difficulty: hard
title: Validate arbitrarily nested TLV in constant memory
factors: [C1, C2, C4, D2, F8]
entry_points: [tlv_count]
faulty:
  recursive.c: stack_overflow
  checks_against_the_message_only.c: rejects_malformed_messages
