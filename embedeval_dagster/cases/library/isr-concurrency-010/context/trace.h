#pragma once

#include <stddef.h>
#include <stdint.h>

#define TRACE_DEPTH 4

struct trace_sample {
    int32_t current_ma, speed_rpm, angle;
};

void trace_record(const struct trace_sample *sample);
size_t trace_latest(struct trace_sample *out, size_t max);
void trace_await(unsigned int count);
