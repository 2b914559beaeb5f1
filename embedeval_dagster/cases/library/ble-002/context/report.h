#pragma once

#include <zephyr/bluetooth/uuid.h>

#define REPORT_SERVICE_UUID BT_UUID_128_ENCODE(0x3b7d0001, 0x91e4, 0x4c58, 0xa2f6, 0x5d08c17e4b93)
#define REPORT_VALUE_UUID BT_UUID_128_ENCODE(0x3b7d0002, 0x91e4, 0x4c58, 0xa2f6, 0x5d08c17e4b93)

int report_send(const uint8_t *report, size_t length, int timeout_ms);
