id: threading-002
category: threading
platform: freertos
difficulty: medium
title: Pumping between tanks from several tasks
factors: [F8, C3, D6, D7, E2, E8]
entry_points: [tanks_init, tank_transfer, tank_level]
faulty:
  source_first.c: deadlock
  bits_as_locks.c: waiting_transfers_take_turns
