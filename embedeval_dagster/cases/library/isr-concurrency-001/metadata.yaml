id: isr-concurrency-001
category: isr-concurrency
platform: cmsis
difficulty: medium
title: Flow meter totals shared with a pulse interrupt
factors: [D2, D3, D8, C3, F8]
entry_points: [FLOW_IRQHandler, flow_restore_total, flow_total_ul, flow_take_pulses]
faulty:
  take_unprotected.c: no_pulse_is_lost_while_taking
  total_read_in_halves.c: total_is_never_torn
  always_unmasks.c: interrupt_mask
