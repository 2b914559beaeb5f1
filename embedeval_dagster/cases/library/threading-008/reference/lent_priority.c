#include <zephyr/kernel.h>

#include "gas.h"

struct reader {
    sys_snode_t node;
    struct k_sem wake;
    uint64_t room;
    bool answered;
    int result;
    uint32_t ppm;
};

/* All of these are guarded by the scheduler lock. */
static sys_slist_t readers;
static k_tid_t measurer;
static uint64_t room;
static bool cached;
static uint32_t value;
static int64_t good_until;

static void measure(void)
{
    int own_priority = k_thread_priority_get(k_current_get());
    uint64_t measured_room = room;
    uint32_t ppm = 0;
    struct reader *each, *next;

    measurer = k_current_get();
    k_sched_unlock();
    int result = gas_measure(&ppm);

    k_sched_lock();
    cached = !result && room == measured_room;
    value = ppm;
    good_until = k_uptime_get() + 1000;
    SYS_SLIST_FOR_EACH_CONTAINER_SAFE(&readers, each, next, node) {
        if (each->room <= measured_room) {
            sys_slist_find_and_remove(&readers, &each->node);
            each->answered = true;
            each->result = result;
            each->ppm = ppm;
        }
        k_sem_give(&each->wake);
    }
    k_thread_priority_set(measurer, own_priority);
    measurer = NULL;
}

int gas_read(uint32_t *ppm)
{
    int priority = k_thread_priority_get(k_current_get());

    k_sched_lock();
    struct reader self = {.room = room, .ppm = value};

    if (!cached || k_uptime_get() >= good_until) {
        k_sem_init(&self.wake, 0, 1);
        sys_slist_append(&readers, &self.node);
        while (!self.answered) {
            if (!measurer) {
                measure();
                continue;
            }
            if (priority < k_thread_priority_get(measurer))
                k_thread_priority_set(measurer, priority);
            k_sem_take(&self.wake, K_FOREVER);
        }
    }
    k_sched_unlock();
    if (!self.result)
        *ppm = self.ppm;
    return self.result;
}

void gas_invalidate(void)
{
    k_sched_lock();
    room++;
    cached = false;
    k_sched_unlock();
}
