#pragma once

#include <stdint.h>

typedef void (*tap_fn_t)(int16_t sample, void *context);

void *tap_set(tap_fn_t function, void *context);
void tap_dispatch(int16_t sample);
