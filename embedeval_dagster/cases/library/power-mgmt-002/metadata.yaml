id: power-mgmt-002
category: power-mgmt
platform: zephyr
difficulty: hard
title: Power references across continuous ranging with a synchronous cancel
factors: [B1, B9, C6, D5, D7, D10, E2]
entry_points: [ranging_start, ranging_cancel, uwb_on_done]
faulty:
  keeps_radio_after_failed_begin.c: failed_start_keeps_nothing
  releases_before_abort.c: asleep_in_use
  clears_after_begin.c: ends_before_begin_returns
  reports_while_still_busy.c: cancels_continuous_ranging
  cancel_does_not_wait.c: times_out_and_cancels
  cancel_misses_restart.c: cancels_continuous_ranging
