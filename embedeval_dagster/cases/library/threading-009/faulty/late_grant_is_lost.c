#include <zephyr/kernel.h>

#include "budget.h"

struct request {
    sys_snode_t node;
    struct k_sem decided;
    uint32_t ma;
};

static struct k_spinlock lock;
static sys_slist_t waiting;
static uint32_t used_ma, limit_ma = BUDGET_MA;

static void serve_locked(void)
{
    struct request *each, *next;

    SYS_SLIST_FOR_EACH_CONTAINER_SAFE(&waiting, each, next, node) {
        if (each->ma > limit_ma)
            continue;
        if (used_ma + each->ma > limit_ma)
            break;
        used_ma += each->ma;
        sys_slist_find_and_remove(&waiting, &each->node);
        k_sem_give(&each->decided);
    }
}

int budget_take(uint32_t ma, uint32_t timeout_ms)
{
    struct request request = {.ma = ma};

    if (ma == 0 || ma > BUDGET_MA)
        return -EINVAL;
    k_sem_init(&request.decided, 0, 1);
    K_SPINLOCK(&lock) {
        sys_slist_append(&waiting, &request.node);
        serve_locked();
    }
    if (k_sem_take(&request.decided, K_MSEC(timeout_ms)) == 0)
        return 0;
    K_SPINLOCK(&lock) {
        sys_slist_find_and_remove(&waiting, &request.node);
        serve_locked();
    }
    return -EAGAIN;
}

void budget_give(uint32_t ma)
{
    K_SPINLOCK(&lock) {
        used_ma -= ma;
        serve_locked();
    }
}

void budget_set_limit(uint32_t ma)
{
    K_SPINLOCK(&lock) {
        limit_ma = ma;
        serve_locked();
    }
}
