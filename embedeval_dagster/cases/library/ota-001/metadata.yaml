id: ota-001
category: ota
platform: esp-idf
difficulty: hard
title: Firmware update that resumes after a reset, for this product only
factors: [F8, E4, E8, E3, E7, C6]
entry_points: [update_begin, update_chunk, update_finish]
faulty:
  slot_stays_selected.c: second_update_before_the_reset
  resumes_a_damaged_image.c: refuses_bad_images
  erases_under_the_old_record.c: another_image_comes_between
  clears_the_record_last.c: power_fails_during_an_update
