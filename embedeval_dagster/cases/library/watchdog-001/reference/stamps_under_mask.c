#include <stdbool.h>

#include "supervisor.h"

#define FEED_US 60000u

static uint32_t seen[JOB_COUNT], fed;
static bool active[JOB_COUNT], stalled;

static void judge(job_t job, uint32_t now)
{
    if (active[job] && now - seen[job] > JOB_LIMIT_MS[job] * 1000)
        stalled = true;
}

static void report(job_t job, bool supervised)
{
    uint32_t mask = __get_PRIMASK();
    __disable_irq();
    uint32_t now = MICROS;
    judge(job, now);
    seen[job] = now;
    active[job] = supervised;
    __set_PRIMASK(mask);
}

void supervisor_start(void)
{
    WDT_KEY = WDT_START;
    fed = MICROS;
}

void supervisor_checkin(job_t job)
{
    report(job, true);
}

void supervisor_pause(job_t job)
{
    report(job, false);
}

void supervisor_poll(void)
{
    __disable_irq();
    uint32_t now = MICROS;
    for (job_t job = 0; job < JOB_COUNT; job++)
        judge(job, now);
    if (!stalled && now - fed >= FEED_US) {
        WDT_KEY = WDT_FEED;
        fed = now;
    }
    __enable_irq();
}
