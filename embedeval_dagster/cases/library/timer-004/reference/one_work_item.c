#include <zephyr/kernel.h>

#include "arq.h"

static void step(struct k_work *work);

static K_WORK_DELAYABLE_DEFINE(stepper, step);
static struct k_spinlock lock;
static uint8_t frame[ARQ_MAX], current = 255;
static size_t frame_length;
static bool active, settled;
static int attempts, outcome;
/* Odd while the radio is transmitting. */
static atomic_t phase;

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
    atomic_val_t seen = atomic_get(&phase);

    k_spin_unlock(&lock, key);
    while (seen & 1 && atomic_get(&phase) == seen)
        k_msleep(1);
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
    atomic_add(&phase, transmit);
    k_spin_unlock(&lock, key);
    if (finished)
        arq_on_done(result);
    if (transmit) {
        radio_tx(current, frame, frame_length);
        atomic_inc(&phase);
        /* This does nothing if an outcome has queued the item meanwhile. */
        k_work_schedule(&stepper, K_MSEC(20));
    }
}
