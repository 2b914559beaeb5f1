id: yocto-003
category: yocto
platform: yocto
difficulty: hard
title: Adapt a vendor recipe for two machines, one derived from the other
factors: [F6, F8, F4]
faulty:
  late_thisdir.bbappend: our_files_are_used
  override_drops_defaults.bbappend: default_features_stay
  removal_reaches_both_machines.bbappend: default_features_stay
  vendor_removal_wins.bbappend: default_features_stay
  shared_architecture.bbappend: machines_can_share_a_feed
  package_setting_wins.bbappend: starts_at_boot_on_lte_only
