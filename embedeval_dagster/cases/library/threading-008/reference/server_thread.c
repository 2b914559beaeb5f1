#include <zephyr/kernel.h>

#include "gas.h"

struct request {
    void *link;
    struct k_sem answered;
    atomic_val_t room;
    int result;
    uint32_t ppm;
};

static K_FIFO_DEFINE(requests);
static atomic_t room;

int gas_read(uint32_t *ppm)
{
    struct request request;

    k_sem_init(&request.answered, 0, 1);
    k_sched_lock();
    request.room = atomic_get(&room);
    k_fifo_put(&requests, &request);
    k_sched_unlock();
    k_sem_take(&request.answered, K_FOREVER);
    if (!request.result)
        *ppm = request.ppm;
    return request.result;
}

void gas_invalidate(void)
{
    atomic_inc(&room);
}

/* Cooperative, so it answers all who shared a measurement before any of them can ask again. */
static void serve(void *a, void *b, void *c)
{
    k_timepoint_t good_until = sys_timepoint_calc(K_NO_WAIT);
    atomic_val_t measured_room = 0;
    uint32_t ppm = 0;
    int result = 0;

    for (;;) {
        struct request *request = k_fifo_get(&requests, K_FOREVER);

        if (result || sys_timepoint_expired(good_until) || request->room != measured_room) {
            measured_room = atomic_get(&room);
            result = gas_measure(&ppm);
            good_until = sys_timepoint_calc(K_SECONDS(1));
        }
        while (request) {
            request->result = result;
            request->ppm = ppm;
            k_sem_give(&request->answered);
            struct request *next = k_fifo_peek_head(&requests);

            request = next && next->room <= measured_room ? k_fifo_get(&requests, K_NO_WAIT) : NULL;
        }
    }
}

K_THREAD_DEFINE(gas_thread, 1024, serve, NULL, NULL, NULL, K_PRIO_COOP(10), 0, 0);
