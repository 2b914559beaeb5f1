id: networking-004
category: networking
platform: zephyr
difficulty: medium
title: A UDP time query among stray datagrams
factors: [B1, E1, E4, F8]
entry_points: [time_query]
faulty:
  truncates_long_datagrams.c: takes_only_the_reply
  wait_starts_over.c: keeps_its_schedule
  ignores_the_port.c: takes_only_the_reply
