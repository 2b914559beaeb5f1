#pragma once

#include <stddef.h>
#include <stdint.h>

int coproc_read(uint8_t *frame, size_t capacity);
