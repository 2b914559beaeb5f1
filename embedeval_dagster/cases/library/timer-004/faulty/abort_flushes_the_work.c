#include <zephyr/kernel.h>

#include "arq.h"

static void step(struct k_work *work);

static K_WORK_DELAYABLE_DEFINE(stepper, step);
static struct k_spinlock lock;
static uint8_t frame[ARQ_MAX], current = 255;
static size_t frame_length;
static bool active, settled;
static int attempts, outcome;

int arq_send(const uint8_t *data, size_t length)
{
    int result = -EBUSY;

    K_SPINLOCK(&lock) {
        if (active)
            K_SPINLOCK_BREAK;
        memcpy(frame, data, length);
        frame_length = length;
        current++;
        attempts = 0;
        settled = false;
        active = true;
        k_work_reschedule(&stepper, K_NO_WAIT);
        result = 0;
    }
    return result;
}

static int settle_locked(int result)
{
    if (!active || settled)
        return -ENOENT;
    settled = true;
    outcome = result;
    k_work_reschedule(&stepper, K_NO_WAIT);
    return 0;
}

void arq_on_ack(uint8_t number)
{
    K_SPINLOCK(&lock) {
        if (number == current)
            settle_locked(0);
    }
}

int arq_abort(void)
{
    k_spinlock_key_t key = k_spin_lock(&lock);
    int result = settle_locked(-ECANCELED);
    struct k_work_sync sync;

    k_spin_unlock(&lock, key);
    if (k_current_get() != k_work_queue_thread_get(&k_sys_work_q))
        k_work_flush(&stepper.work, &sync);
    return result;
}

static void step(struct k_work *work)
{
    k_spinlock_key_t key = k_spin_lock(&lock);
    bool finished = active && (settled || attempts == 3);
    bool transmit = active && !finished;
    int result = settled ? outcome : -ETIMEDOUT;

    active = transmit;
    attempts += transmit;
    k_spin_unlock(&lock, key);
    if (finished)
        arq_on_done(result);
    if (transmit) {
        radio_tx(current, frame, frame_length);
        k_work_schedule(&stepper, K_MSEC(20));
    }
}
