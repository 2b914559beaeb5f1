id: threading-011
category: threading
platform: zephyr
difficulty: easy
title: Rolling packet identifiers shared by several senders
factors: [B2, D2, D5, E6, E8]
entry_points: [packet_id_take, packet_id_release]
faulty:
  mutex_in_the_interrupt.c: not_isr_safe
  zero_matches_a_free_slot.c: ignores_strange_acknowledgements
  senders_not_serialised.c: senders_get_different_identifiers
