#include <zephyr/kernel.h>

#include "arq.h"

static void step(struct k_work *work);

static K_WORK_DELAYABLE_DEFINE(stepper, step);
static struct k_spinlock lock;
static uint8_t frame[ARQ_MAX], current = 255;
static size_t frame_length;
static bool active, acknowledged;
static int attempts;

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
        acknowledged = false;
        active = true;
        k_work_reschedule(&stepper, K_NO_WAIT);
        result = 0;
    }
    return result;
}

void arq_on_ack(uint8_t number)
{
    K_SPINLOCK(&lock) {
        if (active && number == current) {
            acknowledged = true;
            k_work_reschedule(&stepper, K_NO_WAIT);
        }
    }
}

static void step(struct k_work *work)
{
    k_spinlock_key_t key = k_spin_lock(&lock);
    bool finished = active && (acknowledged || attempts == 3);
    bool transmit = active && !finished;
    int result = acknowledged ? 0 : -ETIMEDOUT;

    active = transmit;
    attempts += transmit;
    k_spin_unlock(&lock, key);
    if (finished)
        arq_on_done(result);
    if (transmit) {
        k_work_schedule(&stepper, K_MSEC(20));
        radio_tx(current, frame, frame_length);
    }
}
