id: $id
category: $category
platform: cmsis
difficulty: easy
title: Wait for a modem to become ready
factors: [B1, B2, F8]
# The functions that the prompt asks for.
entry_points: [modem_wait_ready]
# Each file in faulty/, and the check that it must fail.
faulty:
  no_timeout.c: gives_up_on_a_dead_modem
  deadline.c: survives_the_counter_wrapping
