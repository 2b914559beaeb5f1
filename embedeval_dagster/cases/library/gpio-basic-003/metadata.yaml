id: gpio-basic-003
category: gpio-basic
platform: zephyr
difficulty: medium
title: Power sequence of a display panel
factors: [A1, A8, B1, B5, B8, E2, F8]
entry_points: [panel_init, panel_on, panel_off]
faulty:
  believes_one_reading.c: ignores_spike_on_busy
  reset_starts_inactive.c: back_feed
  checks_only_soc_port.c: device_not_ready
  reads_busy_at_once.c: switches_on_and_off
