#pragma once

#include <stdbool.h>
#include <stdint.h>

#define SCAN_DEPTH 6

struct scan_point {
    int32_t x, y;
    uint32_t power;
};

int scan_push(const struct scan_point *point);
bool scan_next(struct scan_point *point);
void scan_drain(void);
