id: ota-002
category: ota
platform: zephyr
difficulty: hard
title: Downloading an image into the MCUboot slot
factors: [A7, C1, E3, E4, E5, E7, E9]
entry_points: [download_begin, download_chunk, download_finish]
faulty:
  erases_front_to_back.c: never_boots_a_mixture
  overwrites_fallback.c: keeps_the_fallback_image
  counts_before_writing.c: carries_on_after_a_failed_write
  leaves_old_trailer.c: downloads_into_a_used_slot
