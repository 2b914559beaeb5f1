id: yocto-004
category: yocto
platform: yocto
difficulty: hard
title: Package a vendor's prebuilt libraries
factors: [F6, F8]
faulty:
  plugin_in_dev.bb: files_land_in_their_packages
  tools_listed_last.bb: files_land_in_their_packages
  unanchored_machine.bb: only_for_its_machine
  matches_the_derived_machine.bb: only_for_its_machine
  waives_bash.bb: dependencies_and_waivers
