#pragma once

#include <stddef.h>
#include <stdint.h>

#define HISTORY_RECORD_MAX 63

int history_add(const uint8_t *record, size_t length);
int history_take(uint8_t *out, size_t size);
