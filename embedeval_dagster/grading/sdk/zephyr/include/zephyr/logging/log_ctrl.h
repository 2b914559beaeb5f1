#pragma once

#include <zephyr/logging/log.h>

void log_panic(void);
void log_flush(void);
#define LOG_PANIC() log_panic()
