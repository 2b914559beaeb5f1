#pragma once

#include <zephyr/bluetooth/uuid.h>

#define LABEL_SERVICE_UUID BT_UUID_128_ENCODE(0x5e1f0001, 0x7c2a, 0x4b9d, 0x8e31, 0x06d4a9c3f210)
#define LABEL_VALUE_UUID BT_UUID_128_ENCODE(0x5e1f0002, 0x7c2a, 0x4b9d, 0x8e31, 0x06d4a9c3f210)
#define LABEL_MAX 40

void label_get(char text[LABEL_MAX + 1]);
