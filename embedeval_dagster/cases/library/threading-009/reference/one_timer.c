#include <zephyr/kernel.h>

#include "budget.h"

struct request {
    struct k_poll_signal decided;
    int32_t ma;
    int64_t last_tick;
};

static void look_again(struct k_timer *timer);

static K_TIMER_DEFINE(first_expiry, look_again, NULL);
static struct request *line[6];
static unsigned int length;
static int32_t free_ma = BUDGET_MA, limit_ma = BUDGET_MA;

/* Interrupts are locked. */
static void settle(void)
{
    int64_t now = k_uptime_ticks(), soonest = INT64_MAX;
    unsigned int kept = 0;
    bool blocked = false;

    for (unsigned int i = 0; i < length; i++) {
        struct request *each = line[i];

        if (!blocked && each->ma <= free_ma) {
            free_ma -= each->ma;
            k_poll_signal_raise(&each->decided, 0);
        } else if (now >= each->last_tick) {
            k_poll_signal_raise(&each->decided, -EAGAIN);
        } else {
            blocked |= each->ma <= limit_ma;
            soonest = MIN(soonest, each->last_tick);
            line[kept++] = each;
        }
    }
    length = kept;
    if (length)
        k_timer_start(&first_expiry, K_TIMEOUT_ABS_TICKS(soonest), K_NO_WAIT);
}

static void look_again(struct k_timer *timer)
{
    budget_give(0);
}

int budget_take(uint32_t ma, uint32_t timeout_ms)
{
    struct request request = {.ma = ma};
    struct k_poll_event event;
    unsigned int raised;
    int result;

    if (!IN_RANGE(ma, 1, BUDGET_MA))
        return -EINVAL;
    k_poll_signal_init(&request.decided);
    k_poll_event_init(&event, K_POLL_TYPE_SIGNAL, K_POLL_MODE_NOTIFY_ONLY, &request.decided);
    unsigned int key = irq_lock();

    request.last_tick = k_uptime_ticks() + k_ms_to_ticks_ceil32(timeout_ms);
    line[length++] = &request;
    settle();
    irq_unlock(key);
    k_poll(&event, 1, K_FOREVER);
    k_poll_signal_check(&request.decided, &raised, &result);
    return result;
}

void budget_give(uint32_t ma)
{
    unsigned int key = irq_lock();

    free_ma += ma;
    settle();
    irq_unlock(key);
}

void budget_set_limit(uint32_t ma)
{
    unsigned int key = irq_lock();

    free_ma += (int32_t)ma - limit_ma;
    limit_ma = ma;
    settle();
    irq_unlock(key);
}
