id: ota-002
category: ota
platform: zephyr
difficulty: hard
title: A resumable download into the MCUboot slot
factors: [A7, C1, C6, E3, E4, E5, E7, E9]
entry_points: [download_begin, download_chunk, download_finish]
faulty:
  erases_front_to_back.c: never_boots_a_mixture
  overwrites_fallback.c: keeps_the_fallback_image
  counts_before_writing.c: carries_on_after_a_failed_write
  leaves_old_trailer.c: downloads_into_a_used_slot
  progress_outlives_the_swap.c: knows_that_the_slots_were_swapped
  keeps_the_last_images_progress.c: resumes_only_what_is_there
  resumes_on_a_used_page.c: flash_not_erased
