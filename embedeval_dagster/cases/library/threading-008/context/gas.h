#pragma once

#include <stdint.h>

int gas_read(uint32_t *ppm);
void gas_invalidate(void);

/* Provided. */
int gas_measure(uint32_t *ppm);
