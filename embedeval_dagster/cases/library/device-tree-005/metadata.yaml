id: device-tree-005
category: device-tree
platform: devicetree
difficulty: hard
title: RS-485 port on DMA without taking a stream in use
factors: [F5, A4, A8, F8, D9]
faulty:
  stops_after_one_move.overlay: every_request_has_its_own_stream
  regions_overlap.overlay: buffers_are_within_reach
  keeps_flow_control.overlay: line_settings
  equal_priority.overlay: uart_preempts_the_buses
