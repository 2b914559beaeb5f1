id: storage-002
category: storage
platform: esp-idf
difficulty: hard
title: Broker settings in NVS, with keys from older firmware
factors: [F8, C8, E3, E1, E2]
entry_points: [broker_load, broker_save, broker_forget]
faulty:
  forgets_newest_first.c: two_power_cuts
  any_error_falls_back.c: read_errors_are_returned
  stores_whole_struct.c: shorter_token_leaves_nothing_behind
