id: storage-004
category: storage
platform: zephyr
difficulty: medium
title: Converting an NVS record to a new layout
factors: [E1, E3, F3, F8]
entry_points: [calibration_load]
faulty:
  name_written_last.c: survives_power_loss
  expects_bytes_written.c: survives_power_loss
  defaults_on_any_error.c: reports_errors
  converts_longer_records.c: leaves_other_layouts_alone
