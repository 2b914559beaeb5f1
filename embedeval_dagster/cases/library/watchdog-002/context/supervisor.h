#pragma once

#include <stdint.h>

#define SUP_MAX_CLIENTS 4

int sup_init(void);
int sup_register(uint32_t deadline_ms);
void sup_check_in(int id);
void sup_pause(int id);

/* Provided. None of them blocks. The watchdog cannot be stopped,
 * and resets the device 500 ms after it was started or last fed. */
void wdt_start(void);
void wdt_feed(void);
void crash_note(int id);
