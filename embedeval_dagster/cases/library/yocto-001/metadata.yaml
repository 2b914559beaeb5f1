id: yocto-001
category: yocto
platform: yocto
difficulty: easy
title: Recipe for a small C tool with no build system
factors: [F6, F8]
faulty:
  no_ldflags.bb: program_is_cross_compiled
  newer_release_layout.bb: program_is_cross_compiled
  executable_configuration.bb: configuration_survives_upgrades
