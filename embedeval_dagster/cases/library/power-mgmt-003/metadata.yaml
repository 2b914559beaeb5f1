id: power-mgmt-003
category: power-mgmt
platform: zephyr
difficulty: medium
title: Amplifier suspend and resume that restore its volume
factors: [A1, B5, B9, C6, D7, E2, F3]
entry_points: [amp_pm_action, amp_set_volume]
faulty:
  supply_left_on.c: failed_action_keeps_former_state
  cuts_supply_regardless.c: pop
  output_before_volume.c: full_volume
  no_lock.c: volume_changes_during_an_action
