#pragma once

#include <stdbool.h>

#include "stm32f7xx_hal.h"

void io_init(void);
void io_set_relay(bool on);
void io_reset_modem(void);
bool io_door_open(void);
