#include "supervisor.h"

/* 0 while paused. A deadline is odd. */
static volatile uint32_t deadlines[JOB_COUNT], stalled;
static uint32_t next_feed;

static void test(uint32_t deadline, uint32_t now)
{
    if (deadline && (int32_t)(now - deadline) > 0)
        stalled = 1;
}

void supervisor_start(void)
{
    WDT_KEY = WDT_START;
    next_feed = MICROS + 55000;
}

void supervisor_pause(job_t job)
{
    test(deadlines[job], MICROS);
    deadlines[job] = 0;
}

void supervisor_checkin(job_t job)
{
    test(deadlines[job], MICROS);
    deadlines[job] = (MICROS + 1000 * JOB_LIMIT_MS[job]) | 1;
}

void supervisor_poll(void)
{
    uint32_t now = MICROS;
    for (int job = 0; job < JOB_COUNT; job++)
        test(deadlines[job], now);
    if (stalled || (int32_t)(now - next_feed) < 0)
        return;
    WDT_KEY = WDT_FEED;
    next_feed = MICROS + 55000;
}
