id: security-002
category: security
platform: zephyr
difficulty: medium
title: Deriving a session key from the root secret
factors: [C8, E2, F8]
entry_points: [session_key_create]
faulty:
  keeps_root_key.c: keeps_no_other_key
  returns_before_wiping.c: leaves_no_secret_behind
  exportable.c: permits_only_what_is_needed
