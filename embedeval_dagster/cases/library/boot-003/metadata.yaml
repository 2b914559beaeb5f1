id: boot-003
category: boot
platform: zephyr
difficulty: easy
title: Detecting a crash loop in retained RAM
factors: [C6, E7, F8]
entry_points: [boot_guard_enter, boot_guard_clear]
faulty:
  trusts_retained_ram.c: counts_from_power_on
  safe_mode_counts_as_good.c: safe_mode_lasts_until_cleared
