#pragma once

#include <cmsis_core.h>
#include <stdbool.h>

#define TRACE_CAPACITY 8u

typedef struct {
    uint32_t event;
    uint32_t args[4];
} trace_record_t;

bool trace_write(const trace_record_t *record);
bool trace_read(trace_record_t *out, uint32_t *gap);
