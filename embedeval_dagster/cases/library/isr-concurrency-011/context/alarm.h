#pragma once

#include <stdint.h>

void alarm_raise(uint16_t code);

/* Provided. */
int uplink_send_alarm(uint16_t code);
int uplink_send_gap(uint32_t dropped);
