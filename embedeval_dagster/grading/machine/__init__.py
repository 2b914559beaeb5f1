"""The emulated Cortex-M board that scenarios drive."""
