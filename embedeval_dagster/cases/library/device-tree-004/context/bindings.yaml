description: Flash memory
compatible: soc-nv-flash
include: base.yaml
---
description: Partitions of the parent flash
compatible: fixed-partitions
include: base.yaml
child-binding:
  description: One partition. Its reg is an offset into the flash, and a size.
  properties:
    reg: {type: array, required: true}
    label: {type: string}
    read-only: {type: boolean}
