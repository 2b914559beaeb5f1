id: yocto-005
category: yocto
platform: yocto
difficulty: hard
title: Optional features that follow the distro
factors: [F6, F4, F8]
faulty:
  relies_on_off_by_default.bb: defaults_follow_the_distro
  leaves_empty_folders.bb: builds_with_usrmerge
  service_without_its_feature.bb: integrator_chooses_features
  plugin_is_required.bb: defaults_follow_the_distro
