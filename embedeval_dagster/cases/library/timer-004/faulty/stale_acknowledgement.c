#include <zephyr/kernel.h>

#include "arq.h"

static K_SEM_DEFINE(idle, 1, 1);
static K_SEM_DEFINE(loaded, 0, 1);
static K_SEM_DEFINE(acknowledged, 0, 1);
static uint8_t frame[ARQ_MAX];
static size_t frame_length;
static atomic_t awaited = -1;

int arq_send(const uint8_t *data, size_t length)
{
    if (k_sem_take(&idle, K_NO_WAIT))
        return -EBUSY;
    memcpy(frame, data, length);
    frame_length = length;
    k_sem_give(&loaded);
    return 0;
}

void arq_on_ack(uint8_t number)
{
    if (number == atomic_get(&awaited))
        k_sem_give(&acknowledged);
}

static void sender(void *a, void *b, void *c)
{
    for (uint8_t number = 0;; number++) {
        int result = -ETIMEDOUT;

        k_sem_take(&loaded, K_FOREVER);
        atomic_set(&awaited, number);
        for (int attempt = 0; attempt < 3 && result; attempt++) {
            radio_tx(number, frame, frame_length);
            if (k_sem_take(&acknowledged, K_MSEC(20)) == 0)
                result = 0;
        }
        k_sem_give(&idle);
        arq_on_done(result);
    }
}

K_THREAD_DEFINE(arq_thread, 1024, sender, NULL, NULL, NULL, 3, 0, 0);
