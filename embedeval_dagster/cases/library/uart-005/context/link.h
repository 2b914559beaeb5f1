#pragma once

#include <stddef.h>
#include <stdint.h>

int link_init(void);
int link_transact(const uint8_t *request, size_t length, uint8_t *reply, size_t capacity);
