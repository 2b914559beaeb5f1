#pragma once

#include <stdint.h>

#define FIX_MAX_WAITERS 5

struct fix {
    int32_t latitude, longitude, altitude_mm;
    uint32_t time_of_week_ms, speed_mm_s;
};

int fix_init(void);
void fix_publish_from_isr(const struct fix *fix);
int fix_wait(uint32_t *cursor, struct fix *fix, uint32_t timeout_ms);
