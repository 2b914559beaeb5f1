description: GPIO port
compatible: vnd,gpio
include: base.yaml
gpio-cells: [pin, flags]
---
description: Pin controller
compatible: vnd,pinctrl
include: base.yaml
child-binding:
  description: One state. It must list every pin of its device.
  child-binding:
    description: Pins with the same settings
    properties:
      psels: {type: array, required: true}
      bias-pull-up: {type: boolean}
      bias-pull-down: {type: boolean}
      low-power-enable: {type: boolean, description: Needed on every pin of a sleep state.}
---
description: UART
compatible: vnd,uart
include: base.yaml
---
description: SPI controller. It takes the select line's polarity from the GPIO flags alone.
compatible: vnd,spi
include: base.yaml
bus: spi
properties:
  cs-gpios: {type: phandle-array}
---
description: Display
compatible: vnd,display
include: base.yaml
on-bus: spi
properties:
  spi-max-frequency: {type: int, required: true}
---
description: SPI NOR flash
compatible: jedec,spi-nor
include: base.yaml
on-bus: spi
properties:
  spi-max-frequency: {type: int, required: true}
  jedec-id: {type: uint8-array, required: true}
  size: {type: int, required: true, description: Capacity in bits.}
  has-dpd: {type: boolean}
  t-enter-dpd: {type: int, description: In nanoseconds.}
  t-exit-dpd: {type: int, description: In nanoseconds.}
---
description: LoRa radio
compatible: semtech,sx1262
include: base.yaml
on-bus: spi
properties:
  spi-max-frequency: {type: int, required: true}
  reset-gpios: {type: phandle-array, required: true}
  busy-gpios: {type: phandle-array, required: true}
  dio1-gpios: {type: phandle-array, required: true}
  dio2-tx-enable: {type: boolean, description: DIO2 drives the antenna switch.}
