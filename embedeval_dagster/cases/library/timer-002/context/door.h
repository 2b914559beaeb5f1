#pragma once

#include <stdbool.h>
#include <stdint.h>

int door_init(void);
void door_release(uint32_t ms);
void door_release_from_nmi(uint32_t ms);
void door_lock(void);

enum strike_drive { STRIKE_OFF, STRIKE_PULL, STRIKE_HOLD };

/* Provided. Each is one register access, and can be called in any context. */
void strike_set(enum strike_drive drive);
uint32_t rtc_millis(void); /* free-running on its own crystal, which is the reference for times */
