#pragma once

#include <zephyr/bluetooth/uuid.h>

#define ALARM_SERVICE_UUID BT_UUID_128_ENCODE(0xc4a20001, 0x2f6b, 0x47d1, 0x9c05, 0xe83b61f7a04d)
#define ALARM_VALUE_UUID BT_UUID_128_ENCODE(0xc4a20002, 0x2f6b, 0x47d1, 0x9c05, 0xe83b61f7a04d)
#define ALARM_BACKLOG 8

int alarm_post(uint32_t code);
int alarm_withdraw(uint32_t code);
