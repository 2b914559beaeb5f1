#pragma once

#include <stdbool.h>

#define WIPE_SECTORS 24

int factory_wipe(int *channel);

/* Provided by the board. */
void flash_erase_begin(unsigned sector);
bool flash_is_busy(void);
