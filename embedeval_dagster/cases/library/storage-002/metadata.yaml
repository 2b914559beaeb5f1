id: storage-002
category: storage
platform: esp-idf
difficulty: hard
title: Broker settings in NVS, shared with an older firmware
factors: [F8, C8, E3, C6, E1, E2]
entry_points: [broker_load, broker_save, broker_forget]
faulty:
  journal_outlives_factory_reset.c: older_firmware_runs_after_a_power_cut
  any_error_falls_back.c: read_errors_are_returned
  overwrites_in_place.c: two_power_cuts
  keeps_the_journal.c: shorter_token_leaves_nothing_behind
