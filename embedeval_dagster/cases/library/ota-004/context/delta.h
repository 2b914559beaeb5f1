#pragma once

#include <stddef.h>
#include <stdint.h>

#define DELTA_MAX_IMAGE 7680

int delta_apply(const uint8_t *patch, size_t length);
