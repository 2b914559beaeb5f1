id: memory-opt-001
category: memory-opt
platform: freertos
difficulty: medium
title: Percentile of a sample log on a tiny task stack
factors: [F8, C2, C3, C4, D2, E8]
entry_points: [percentile]
faulty:
  byte_histograms.c: stack_overflow
  static_bins.c: calls_do_not_disturb_each_other
  rank_rounded_down.c: finds_the_nearest_rank
