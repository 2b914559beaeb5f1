description: GPIO port
compatible: vnd,gpio
include: base.yaml
gpio-cells: [pin, flags]
---
description: Interrupt controller
compatible: vnd,nvic
include: base.yaml
interrupt-cells: [irq, priority]
---
description: |
  DMA controller. The config cell holds:
    bits 7:6    direction: 1 memory to peripheral, 2 peripheral to memory
    bit 8       circular
    bit 9       increment the peripheral address
    bit 10      increment the memory address
    bits 12:11  peripheral width: 0 byte, 1 half-word, 2 word
    bits 14:13  memory width, likewise
    bits 17:16  priority: 0 low, 1 medium, 2 high, 3 very high
compatible: vnd,dma
include: base.yaml
dma-cells: [stream, slot, config]
---
description: SPI controller
compatible: vnd,spi
include: base.yaml
---
description: I2C controller
compatible: vnd,i2c
include: base.yaml
---
description: UART. Its DMA entries are named tx and rx.
compatible: vnd,usart
include: base.yaml
properties:
  current-speed: {type: int, required: true}
  parity: {type: string, default: none, enum: [none, odd, even]}
  hw-flow-control: {type: boolean, description: Wait for CTS. It cannot be used with de-gpios.}
  de-gpios: {type: phandle-array, description: Active while transmitting.}
  memory-region: {type: phandle, description: Where the DMA buffers go.}
---
description: A region for the linker
compatible: zephyr,memory-region
include: base.yaml
properties:
  zephyr,memory-region: {type: string, required: true, description: Its name.}
