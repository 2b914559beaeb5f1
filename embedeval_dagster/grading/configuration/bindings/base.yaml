# The properties that Zephyr allows on any device.
properties:
  status: {type: string, enum: [ok, okay, disabled, reserved, fail, fail-sss]}
  compatible: {type: string-array, required: true}
  reg: {type: array}
  reg-names: {type: string-array}
  interrupts: {type: array}
  interrupts-extended: {type: compound}
  interrupt-names: {type: string-array}
  interrupt-parent: {type: phandle}
  label: {type: string}
  clocks: {type: phandle-array}
  clock-names: {type: string-array}
  "#address-cells": {type: int}
  "#size-cells": {type: int}
  dmas: {type: phandle-array}
  dma-names: {type: string-array}
  io-channels: {type: phandle-array}
  io-channel-names: {type: string-array}
  mboxes: {type: phandle-array, specifier-space: mbox}
  mbox-names: {type: string-array}
  power-domains: {type: phandle-array}
  power-domain-names: {type: string-array}
  wakeup-source: {type: boolean}
  zephyr,deferred-init: {type: boolean}
  zephyr,pm-device-runtime-auto: {type: boolean}
  zephyr,disabling-power-states: {type: phandles}
