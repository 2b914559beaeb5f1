description: GPIO port
compatible: vnd,gpio
include: base.yaml
gpio-cells: [pin, flags]
---
description: LEDs on GPIO pins
compatible: gpio-leds
include: base.yaml
child-binding:
  description: One LED
  properties:
    gpios: {type: phandle-array, required: true}
    label: {type: string}
---
description: Keys on GPIO pins
compatible: gpio-keys
include: base.yaml
properties:
  debounce-interval-ms: {type: int, default: 30}
child-binding:
  description: One key
  properties:
    gpios: {type: phandle-array, required: true}
    zephyr,code: {type: int, required: true}
    label: {type: string}
