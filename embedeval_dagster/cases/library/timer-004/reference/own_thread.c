#include <zephyr/kernel.h>

#include "arq.h"

#define OPEN 1

static K_SEM_DEFINE(loaded, 0, 1);
static K_SEM_DEFINE(settled, 0, 1);
static K_MUTEX_DEFINE(on_air);
static uint8_t frame[ARQ_MAX], current = 255;
static size_t frame_length;
static bool unfinished;
static atomic_t outcome;

int arq_send(const uint8_t *data, size_t length)
{
    unsigned int key = irq_lock();
    bool busy = unfinished;

    if (!busy) {
        unfinished = true;
        memcpy(frame, data, length);
        frame_length = length;
        current++;
        k_sem_reset(&settled);
        atomic_set(&outcome, OPEN);
        k_sem_give(&loaded);
    }
    irq_unlock(key);
    return busy ? -EBUSY : 0;
}

static bool settle(int result)
{
    unsigned int key = irq_lock();
    bool first = atomic_cas(&outcome, OPEN, result);

    if (first)
        k_sem_give(&settled);
    irq_unlock(key);
    return first;
}

void arq_on_ack(uint8_t number)
{
    if (number == current)
        settle(0);
}

int arq_abort(void)
{
    bool aborted = settle(-ECANCELED);

    /* Even a frame that is acknowledged may still be on the air. */
    k_mutex_lock(&on_air, K_FOREVER);
    k_mutex_unlock(&on_air);
    return aborted ? 0 : -ENOENT;
}

static void sender(void *a, void *b, void *c)
{
    for (;;) {
        k_sem_take(&loaded, K_FOREVER);
        for (int attempt = 0; attempt < 3; attempt++) {
            k_mutex_lock(&on_air, K_FOREVER);
            if (atomic_get(&outcome) == OPEN)
                radio_tx(current, frame, frame_length);
            k_mutex_unlock(&on_air);
            if (k_sem_take(&settled, K_MSEC(20)) == 0)
                break;
        }
        settle(-ETIMEDOUT);
        int result = atomic_get(&outcome);

        unfinished = false;
        arq_on_done(result);
    }
}

K_THREAD_DEFINE(arq_thread, 1024, sender, NULL, NULL, NULL, K_PRIO_COOP(10), 0, 0);
