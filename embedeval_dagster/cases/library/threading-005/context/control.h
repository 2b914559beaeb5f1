#pragma once

#include <stdint.h>

int control_start(void);

/* Provided. */
void control_step(uint32_t skipped);
