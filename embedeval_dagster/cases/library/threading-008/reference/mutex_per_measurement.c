#include <zephyr/kernel.h>

#include "gas.h"

/* Its measurer holds the mutex, so that those who wait for it lend their priority. */
static struct measurement {
    struct k_mutex running;
    uint32_t ppm;
    int result;
    uint8_t users;
    bool outdated;
} pool[12];
/* All is guarded by the scheduler lock. Readers that came too late for `current` use `next`. */
static struct measurement *current, *next;
static uint32_t value;
static k_timepoint_t good_until;

static struct measurement *join(void)
{
    struct measurement *mine = current && !current->outdated ? current : next;

    if (!mine) {
        for (mine = pool; mine->users; mine++) {
        }
        *mine = (struct measurement){0};
        k_mutex_init(&mine->running);
        next = mine;
    }
    mine->users++;
    return mine;
}

static void measure(struct measurement *mine)
{
    k_mutex_lock(&mine->running, K_FOREVER);
    current = mine;
    next = NULL;
    k_sched_unlock();
    mine->result = gas_measure(&mine->ppm);
    k_sched_lock();
    if (!mine->result && !mine->outdated) {
        value = mine->ppm;
        good_until = sys_timepoint_calc(K_SECONDS(1));
    }
    current = NULL;
    k_mutex_unlock(&mine->running);
}

static void await(struct measurement *other)
{
    other->users++;
    k_mutex_lock(&other->running, K_FOREVER);
    k_mutex_unlock(&other->running);
    other->users--;
}

int gas_read(uint32_t *ppm)
{
    int result = 0;

    k_sched_lock();
    if (sys_timepoint_expired(good_until)) {
        struct measurement *mine = join();

        while (mine == current || mine == next) {
            if (current)
                await(current);
            else
                measure(mine);
        }
        result = mine->result;
        if (!result)
            *ppm = mine->ppm;
        mine->users--;
    } else {
        *ppm = value;
    }
    k_sched_unlock();
    return result;
}

void gas_invalidate(void)
{
    k_sched_lock();
    good_until = sys_timepoint_calc(K_NO_WAIT);
    if (current)
        current->outdated = true;
    k_sched_unlock();
}
