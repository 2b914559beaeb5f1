id: isr-concurrency-002
category: isr-concurrency
platform: cmsis
difficulty: easy
title: Event flags that a sleeping main loop waits for
factors: [D1, D2, D7, D8, F8]
entry_points: [events_post, events_wait]
faulty:
  checks_then_sleeps.c: never_sleeps_on_a_pending_event
  plain_post.c: keeps_event_posted_while_posting
  spins.c: sleeps_until_a_wanted_event
  plain_flags.c: sees_an_event_posted_while_it_waits
