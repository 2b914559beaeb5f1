id: gpio-basic-001
category: gpio-basic
platform: stm32-hal
difficulty: easy
title: Relay, modem reset and door switch pins
factors: [A1, A2, A8, B5]
entry_points: [io_init, io_set_relay, io_reset_modem, io_door_open]
faulty:
  level_set_last.c: starts_without_a_glitch
  push_pull_reset.c: resets_the_modem
  modifies_output_register.c: leaves_the_stepper_pins_alone
