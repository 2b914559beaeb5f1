#pragma once

#include <stddef.h>
#include <stdint.h>

int table_patch(uint32_t offset, const void *data, size_t length);
