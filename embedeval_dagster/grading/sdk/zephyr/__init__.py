"""Zephyr 4.2: the kernel, drivers and services."""
