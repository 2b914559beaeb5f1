#pragma once

#include <stdint.h>

int sampler_init(void);
int sampler_start(uint32_t period_ms);
void sampler_stop(void);

/* Provided. Each may block for up to 3 ms, mutex and subscribers apart, and needs up to
 * 200 bytes of stack. The sensor calls hold the shared I2C bus while they run, and must not
 * overlap. Open only a closed sensor; read and close only an open one.
 * Errors are negative errnos. */
int sensor_open(void);
int sensor_read(int32_t *value);
void sensor_close(void);
void sample_publish(int32_t value);
