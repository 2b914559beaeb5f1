id: ota-001
category: ota
platform: esp-idf
difficulty: hard
title: Firmware update from overlapping chunks, for this product only
factors: [F8, E4, E8, E3, E7]
entry_points: [update_begin, update_chunk, update_finish]
faulty:
  slot_stays_selected.c: second_update_before_the_reset
  skips_overlapping_chunks.c: installs_an_update
  abandons_the_handle.c: failures_end_the_update
