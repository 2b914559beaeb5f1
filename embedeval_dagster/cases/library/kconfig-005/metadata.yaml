id: kconfig-005
category: kconfig
platform: kconfig
difficulty: hard
title: Production bootloader that reverts and fits its partition
factors: [F4, F8, E4, E7, C4, A7]
faulty:
  counts_the_smaller_slot.conf: whole_slot_is_covered
  recovery_installs_old_images.conf: never_downgrades
  console_holds_the_uart.conf: recovery_takes_a_whole_frame
  threads_come_with_recovery.conf: fits_its_partition
