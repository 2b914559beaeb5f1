id: device-tree-001
category: device-tree
platform: devicetree
difficulty: easy
title: LEDs and a button for a carrier board
factors: [F5, A8, F8]
faulty:
  floating_button.overlay: pins_match_the_schematic
  port_left_disabled.overlay: aliases_lead_to_devices
  linux_property.overlay: build
