id: timer-005
category: timer
platform: zephyr
difficulty: medium
title: MIDI clock with a fractional period and tempo changes
factors: [B2, B3, D10, D9, F8]
entry_points: [midi_clock_start, midi_clock_set_tempo, midi_clock_stop]
faulty:
  whole_microseconds.c: does_not_drift
  uptime_in_32_bits.c: plays_through_day_49
