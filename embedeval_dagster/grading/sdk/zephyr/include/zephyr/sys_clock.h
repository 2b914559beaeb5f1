#pragma once

#include <zephyr/sys/util.h>

#define NSEC_PER_USEC 1000U
#define NSEC_PER_MSEC 1000000U
#define NSEC_PER_SEC 1000000000U
#define USEC_PER_MSEC 1000U
#define USEC_PER_SEC 1000000U
#define MSEC_PER_SEC 1000U
#define SEC_PER_MIN 60U
#define SEC_PER_HOUR 3600U
#define SEC_PER_DAY 86400U
#define MIN_PER_HOUR 60U
#define HOUR_PER_DAY 24U

typedef int64_t k_ticks_t;
typedef struct {
    k_ticks_t ticks;
} k_timeout_t;
typedef struct {
    uint64_t tick;
} k_timepoint_t;

#define K_TICKS_FOREVER ((k_ticks_t)-1)
#define K_TIMEOUT_EQ(a, b) ((a).ticks == (b).ticks)
#define K_TICKS(t) ((k_timeout_t){.ticks = (t)})
#define K_NO_WAIT K_TICKS(0)
#define K_FOREVER K_TICKS(K_TICKS_FOREVER)
#define K_NSEC(t) K_TICKS((k_ticks_t)k_ns_to_ticks_ceil64(MAX(t, 0)))
#define K_USEC(t) K_TICKS((k_ticks_t)k_us_to_ticks_ceil64(MAX(t, 0)))
#define K_CYC(t) K_TICKS((k_ticks_t)k_cyc_to_ticks_ceil64(MAX(t, 0)))
#define K_MSEC(t) K_TICKS((k_ticks_t)k_ms_to_ticks_ceil64(MAX(t, 0)))
#define K_SECONDS(t) K_MSEC((t) * MSEC_PER_SEC)
#define K_MINUTES(t) K_SECONDS((t) * 60)
#define K_HOURS(t) K_MINUTES((t) * 60)
#define K_TIMEOUT_ABS_TICKS(t) K_TICKS(K_TICKS_FOREVER - 1 - (k_ticks_t)MAX(t, 0))
#define K_TIMEOUT_ABS_SEC(t) K_TIMEOUT_ABS_TICKS(k_sec_to_ticks_ceil64(t))
#define K_TIMEOUT_ABS_MS(t) K_TIMEOUT_ABS_TICKS(k_ms_to_ticks_ceil64(t))
#define K_TIMEOUT_ABS_US(t) K_TIMEOUT_ABS_TICKS(k_us_to_ticks_ceil64(t))
#define K_TIMEOUT_ABS_NS(t) K_TIMEOUT_ABS_TICKS(k_ns_to_ticks_ceil64(t))
#define K_TIMEOUT_ABS_CYC(t) K_TIMEOUT_ABS_TICKS(k_cyc_to_ticks_ceil64(t))
#define SYS_TIMEOUT_MS(t) ((t) == SYS_FOREVER_MS ? K_FOREVER : K_MSEC(t))

int64_t sys_clock_tick_get(void);
uint32_t sys_clock_tick_get_32(void);
k_timepoint_t sys_timepoint_calc(k_timeout_t timeout);
k_timeout_t sys_timepoint_timeout(k_timepoint_t timepoint);
bool sys_timepoint_expired(k_timepoint_t timepoint);
int sys_timepoint_cmp(k_timepoint_t a, k_timepoint_t b);
