#pragma once

#include <zephyr/drivers/adc.h>

extern const struct adc_dt_spec meter_volts;
extern const struct adc_dt_spec meter_amps;

struct meter_reading {
    int32_t millivolts;
    int32_t milliamps;
    int32_t milliwatts;
};

int meter_init(void);
int meter_read(struct meter_reading *out);
