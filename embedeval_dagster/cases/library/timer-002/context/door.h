#pragma once

#include <stdbool.h>
#include <stdint.h>

int door_init(void);
void door_release(uint32_t ms);
void door_release_from_isr(uint32_t ms);
void door_lock(void);

/* Provided. Writes a pin, and can be called in any context. */
void strike_set(bool energised);
