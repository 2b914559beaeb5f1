"""The FreeRTOS kernel, version 11, on one core."""
