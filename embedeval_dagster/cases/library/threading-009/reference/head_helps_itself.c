#include <zephyr/kernel.h>

#include "budget.h"

static struct k_sem *line[6];
static unsigned int length;
static uint32_t used_ma;

int budget_take(uint32_t ma, uint32_t timeout_ms)
{
    k_timepoint_t end = sys_timepoint_calc(K_MSEC(timeout_ms));
    struct k_sem look;
    bool served;

    if (!IN_RANGE(ma, 1, BUDGET_MA))
        return -EINVAL;
    k_sem_init(&look, 0, 1);
    unsigned int key = irq_lock();

    line[length++] = &look;
    while (!(served = line[0] == &look && used_ma + ma <= BUDGET_MA) &&
           !sys_timepoint_expired(end)) {
        irq_unlock(key);
        k_sem_take(&look, sys_timepoint_timeout(end));
        key = irq_lock();
    }
    if (served)
        used_ma += ma;
    unsigned int kept = 0;

    for (unsigned int i = 0; i < length; i++) {
        if (line[i] != &look)
            line[kept++] = line[i];
    }
    length = kept;
    budget_give(0);
    irq_unlock(key);
    return served ? 0 : -EAGAIN;
}

void budget_give(uint32_t ma)
{
    unsigned int key = irq_lock();

    used_ma -= ma;
    if (length)
        k_sem_give(line[0]);
    irq_unlock(key);
}
