id: gpio-basic-002
category: gpio-basic
platform: esp-idf
difficulty: hard
title: Ultrasonic echo timed by a GPIO interrupt, on a line with spikes
factors: [F8, F3, B6, C6, B1, D7, B8]
entry_points: [sonar_init, sonar_measure]
faulty:
  three_tick_timeout.c: measures_at_any_tick_phase
  keeps_old_completion.c: pings_again_after_no_echo
  owns_the_service.c: measures_distances
  waits_on_the_bare_pin.c: spike_while_the_last_echo_lasts
  counts_edges.c: reports_a_broken_sensor
  forgets_the_latency.c: reports_a_broken_sensor
