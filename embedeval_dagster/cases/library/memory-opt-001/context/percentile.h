#pragma once

#include <stddef.h>
#include <stdint.h>

#define MAX_SAMPLES 1000u

int percentile(const int16_t *samples, size_t count, unsigned percent, int16_t *result);
