#pragma once

#include <stdint.h>

#define AXIS_COUNT 3

int axis_sync(uint32_t timeout_ms);

/* Provided. */
void axis_latch(void);
