id: gpio-basic-004
category: gpio-basic
platform: zephyr
difficulty: hard
title: Keypad controller on a shared, edge-only interrupt pin
factors: [A6, D5, D6, D7, D10, E7]
entry_points: [keypad_start, keypad_stop]
faulty:
  waits_for_first_edge.c: delivers_keys_from_before_start
  no_retry.c: recovers_from_one_failed_transfer
  cancels_itself.c: stops_from_its_own_handler
  drops_key_when_stopped.c: stopping_loses_nothing
  reads_in_callback.c: not_isr_safe
  stop_waits_for_handler.c: deadlock
  tests_then_calls.c: stopped_by_an_urgent_thread
  disables_shared_pin.c: shared_pin_disabled
