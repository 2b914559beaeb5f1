#pragma once

#include <cmsis_core.h>

typedef struct {
    int32_t b0, b1, b2, a1, a2, limit;
} gains_t;

typedef struct {
    uint32_t cycle;
    int32_t input_mv, output_mv, current_ma, duty, integrator;
} status_t;

void gains_set(const gains_t *gains);
void gains_get(gains_t *out);
void status_publish(const status_t *status);
void status_get(status_t *out);
