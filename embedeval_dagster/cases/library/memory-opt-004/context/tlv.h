#pragma once

#include <stddef.h>
#include <stdint.h>

#define TLV_CONSTRUCTED 0x20

int tlv_count(const uint8_t *message, size_t length, uint8_t parent, uint8_t tag);
