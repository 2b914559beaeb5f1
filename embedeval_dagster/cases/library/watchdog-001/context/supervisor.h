#pragma once

#include <cmsis_core.h>

#define WDT_KEY (*(__O uint32_t *)0x40003000u)
#define WDT_START 0xccccu
#define WDT_FEED 0xaaaau

/* Counts microseconds since reset. */
#define MICROS (*(__I uint32_t *)0x40001000u)

typedef enum { JOB_MOTOR, JOB_PRESSURE, JOB_MODEM, JOB_COUNT } job_t;

static const uint32_t JOB_LIMIT_MS[JOB_COUNT] = {20, 150, 400};

void supervisor_start(void);
void supervisor_checkin(job_t job);
void supervisor_pause(job_t job);
void supervisor_poll(void);
