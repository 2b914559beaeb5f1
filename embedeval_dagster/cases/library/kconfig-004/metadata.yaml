id: kconfig-004
category: kconfig
platform: kconfig
difficulty: hard
title: MQTT and HTTPS over TLS with a bounded heap
factors: [F4, F8, C4, C8]
faulty:
  predictable_keys.conf: keys_are_unpredictable
  outgoing_size_ignored.conf: two_sessions_fit_the_heap
  psk_comes_with_mqtt.conf: no_other_key_exchange
  sha384_dropped.conf: both_handshakes_succeed
