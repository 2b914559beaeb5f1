id: threading-009
category: threading
platform: zephyr
difficulty: hard
title: First-come, first-served current budget with a moving limit and starved threads
factors: [B1, D7, D9, E8]
entry_points: [budget_take, budget_give, budget_set_limit]
faulty:
  followers_left_waiting.c: timeout_lets_the_next_one_in
  late_grant_is_lost.c: return_races_a_request_and_its_timeout
  withdrawn_by_its_own_thread.c: starved_thread_holds_nobody_up
  free_current_underflows.c: follows_the_rules_of_the_line
