id: ble-003
category: ble
platform: zephyr
difficulty: medium
title: Fast, then slow advertising that always comes back
factors: [C5, E1, E7, F3, F8]
entry_points: [advertiser_start, advertiser_boost]
faulty:
  never_retries.c: waits_for_the_connection_object
  boosts_when_recycled.c: slows_down_and_boosts
  restarts_without_stopping.c: slows_down_and_boosts
