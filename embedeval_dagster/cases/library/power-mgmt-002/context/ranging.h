#pragma once

#include <zephyr/device.h>

int ranging_start(void);
void ranging_cancel(void);
void uwb_on_done(int millimetres);

/* Provided by the radio's driver. The device is ready. */
extern const struct device *const uwb_dev;
int uwb_begin(void);
void uwb_abort(void);

/* Provided by the application. It takes up to 1 ms, and may sleep. */
void ranging_on_result(int result);
