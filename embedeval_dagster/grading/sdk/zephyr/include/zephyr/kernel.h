#pragma once

#include <zephyr/init.h>
#include <zephyr/spinlock.h>
#include <zephyr/sys/barrier.h>
#include <zephyr/sys/dlist.h>
#include <zephyr/sys/printk.h>
#include <zephyr/sys/slist.h>
#include <zephyr/sys_clock.h>

/* Each kernel object starts with a state word. This value marks one that a macro defined, and the
 * fields that follow it hold the arguments of its init function. */
#define Z_DEFINED 0x5A4B4F44

#include <zephyr/kernel/threads.h>

#include <zephyr/kernel/memory.h>
#include <zephyr/kernel/messages.h>
#include <zephyr/kernel/signalling.h>
#include <zephyr/kernel/work.h>

int64_t k_uptime_get(void);
uint32_t k_uptime_get_32(void);
uint32_t k_uptime_seconds(void);
int64_t k_uptime_ticks(void);
int64_t k_uptime_delta(int64_t *since);
uint32_t k_cycle_get_32(void);
uint64_t k_cycle_get_64(void);

bool k_is_in_isr(void);
bool k_is_pre_kernel(void);
void k_cpu_idle(void);
void k_cpu_atomic_idle(unsigned int key);
FUNC_NORETURN void k_panic(void);
FUNC_NORETURN void k_oops(void);

struct k_timer;
typedef void (*k_timer_expiry_t)(struct k_timer *timer);
typedef void (*k_timer_stop_t)(struct k_timer *timer);

struct k_timer {
    uint32_t z_state;
    k_timer_expiry_t expiry_fn;
    k_timer_stop_t stop_fn;
    void *user_data;
};

#define Z_TIMER_INITIALIZER(name, expiry, stop) {Z_DEFINED, expiry, stop}
#define K_TIMER_DEFINE(name, expiry, stop) struct k_timer name = Z_TIMER_INITIALIZER(name, expiry, stop)

void k_timer_init(struct k_timer *timer, k_timer_expiry_t expiry, k_timer_stop_t stop);
void k_timer_start(struct k_timer *timer, k_timeout_t duration, k_timeout_t period);
void k_timer_stop(struct k_timer *timer);
uint32_t k_timer_status_get(struct k_timer *timer);
uint32_t k_timer_status_sync(struct k_timer *timer);
uint32_t k_timer_remaining_get(struct k_timer *timer);
k_ticks_t k_timer_remaining_ticks(const struct k_timer *timer);
k_ticks_t k_timer_expires_ticks(const struct k_timer *timer);
static inline void k_timer_user_data_set(struct k_timer *timer, void *data) { timer->user_data = data; }
static inline void *k_timer_user_data_get(const struct k_timer *timer) { return timer->user_data; }

/* Zephyr's kernel.h brings this in too, by way of the interrupt table. */
#if __has_include(<zephyr/device.h>)
#include <zephyr/device.h>
#endif
