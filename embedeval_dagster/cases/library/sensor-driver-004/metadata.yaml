id: sensor-driver-004
category: sensor-driver
platform: zephyr
difficulty: hard
title: Bit-banged load-cell converter with a pipelined channel choice
factors: [A9, B5, C6, D8, E4, E7, F8]
entry_points: [scale_init, scale_read]
faulty:
  pulses_unprotected.c: powered_down
  locks_whole_word.c: interrupt_held_off
  returns_waiting_result.c: reads_fresh_signed_values
  trusts_channel_after_timeout.c: settles_again_after_unplugging
  trusts_every_bit.c: cable_pulled_during_read_out
  assumes_idle_converter.c: soc_reset_during_read_out
