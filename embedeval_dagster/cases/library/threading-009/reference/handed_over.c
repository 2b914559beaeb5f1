#include <zephyr/kernel.h>

#include "budget.h"

struct request {
    sys_snode_t node;
    struct k_sem served;
    uint32_t ma;
};

static struct k_spinlock lock;
static sys_slist_t waiting;
static uint32_t free_ma = BUDGET_MA;

static void serve_locked(void)
{
    struct request *oldest;

    while ((oldest = SYS_SLIST_PEEK_HEAD_CONTAINER(&waiting, oldest, node)) &&
           oldest->ma <= free_ma) {
        free_ma -= oldest->ma;
        sys_slist_get(&waiting);
        k_sem_give(&oldest->served);
    }
}

int budget_take(uint32_t ma, uint32_t timeout_ms)
{
    struct request request = {.ma = ma};
    int result = 0;

    if (ma == 0 || ma > BUDGET_MA)
        return -EINVAL;
    k_sem_init(&request.served, 0, 1);
    K_SPINLOCK(&lock) {
        sys_slist_append(&waiting, &request.node);
        serve_locked();
    }
    if (k_sem_take(&request.served, K_MSEC(timeout_ms)) == 0)
        return 0;
    K_SPINLOCK(&lock) {
        /* It may have been served between the timeout and here. */
        if (sys_slist_find_and_remove(&waiting, &request.node))
            result = -EAGAIN;
        serve_locked();
    }
    return result;
}

void budget_give(uint32_t ma)
{
    K_SPINLOCK(&lock) {
        free_ma += ma;
        serve_locked();
    }
}
