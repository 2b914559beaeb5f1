id: yocto-002
category: yocto
platform: yocto
difficulty: medium
title: CMake daemon from git, with a service and its own user
factors: [F6, F8, C8]
faulty:
  no_native_tool.bb: dependencies_are_declared
  replaces_cmake_install.bb: builds_and_packages
  readable_credentials.bb: credentials_are_private
  old_override_syntax.bb: build
