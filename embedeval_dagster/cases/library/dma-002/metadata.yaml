id: dma-002
category: dma
platform: stm32-hal
difficulty: hard
title: UART frames by circular DMA and idle-line events
factors: [A3, A4, A5, A6, C1, D7, E6, E8]
entry_points: [link_start, link_receive]
faulty:
  restart_loses_the_idle_flag.c: error_is_handled_late
  looks_at_idle_first.c: line_goes_idle_during_the_recovery
  every_event_ends_a_frame.c: delivers_frames
  size_taken_literally.c: frames_meet_the_buffer_boundaries
  delivers_the_tail.c: drops_only_the_frame_with_an_error
  unaligned_ring.c: shared_cache_line
  frees_slot_first.c: frame_arrives_during_link_receive
