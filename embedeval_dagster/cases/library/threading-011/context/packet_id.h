#pragma once

#include <stdint.h>

#define PACKET_ID_MAX 40
#define PACKET_ID_WINDOW 4

int packet_id_take(void);
int packet_id_release(uint8_t id);
