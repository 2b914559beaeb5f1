id: kconfig-003
category: kconfig
platform: kconfig
difficulty: hard
title: Bluetooth streaming with stored bonds in a fixed RAM budget
factors: [F4, F8, C4, C2]
faulty:
  mtu_without_header.conf: notification_fits_one_packet
  receive_buffer_sized_for_writes.conf: build
  settings_go_nowhere.conf: bonds_survive_a_reset
  keeps_the_central_role.conf: fits_the_ram_budget
