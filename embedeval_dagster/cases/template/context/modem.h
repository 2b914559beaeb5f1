#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Provided by the board. */
uint32_t millis(void); /* milliseconds since reset */
bool modem_is_ready(void);

bool modem_wait_ready(uint32_t timeout_ms);
