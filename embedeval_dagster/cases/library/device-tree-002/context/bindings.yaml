description: GPIO port
compatible: vnd,gpio
include: base.yaml
gpio-cells: [pin, flags]
---
description: ADC. An input is in range while its voltage times the gain is below the reference.
compatible: vnd,adc
include: base.yaml
io-channel-cells: [input]
child-binding:
  description: One channel. Its reg is the channel number, which io-channels refers to.
  properties:
    reg: {type: array, required: true}
    zephyr,gain:
      type: string
      required: true
      enum: [ADC_GAIN_1_6, ADC_GAIN_1_5, ADC_GAIN_1_4, ADC_GAIN_1_3, ADC_GAIN_1_2, ADC_GAIN_1]
    zephyr,reference: {type: string, required: true, enum: [ADC_REF_INTERNAL, ADC_REF_VDD_1_4]}
    zephyr,acquisition-time: {type: int, required: true, description: Made with ADC_ACQ_TIME().}
    zephyr,input-positive: {type: int, required: true, description: The analogue input's number.}
    zephyr,resolution: {type: int}
---
description: A resistive divider in front of an ADC channel
compatible: voltage-divider
include: base.yaml
properties:
  io-channels: {required: true}
  output-ohms: {type: int, required: true, description: The resistance that is measured across.}
  full-ohms: {type: int, required: true, description: The resistance of the whole divider.}
  power-gpios: {type: phandle-array, description: Active while measuring.}
---
description: PWM timer with a 16-bit counter, clocked at 64 MHz / (prescaler + 1)
compatible: vnd,pwm
include: base.yaml
properties:
  prescaler: {type: int, default: 0}
pwm-cells: [channel, period, flags]
---
description: Servo. All times are in nanoseconds.
compatible: pwm-servo
include: base.yaml
properties:
  pwms: {type: phandle-array, required: true}
  min-pulse: {type: int, required: true}
  max-pulse: {type: int, required: true}
