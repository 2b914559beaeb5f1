#include <zephyr/kernel.h>

#include "alarm.h"

#define ROOM 8

static void send_next(struct k_work *work);

static K_WORK_DELAYABLE_DEFINE(sender, send_next);
static volatile struct {
    uint32_t number;
    uint16_t code;
} slots[ROOM];
static atomic_t taken, raised;
static uint32_t reported;

/* Every alarm gets a number, and those that find a slot leave it there. The rest are gaps. */
void alarm_raise(uint16_t code)
{
    unsigned int key = irq_lock();
    uint32_t number = atomic_inc(&raised);

    for (int i = 0; i < ROOM; i++) {
        if (!atomic_test_and_set_bit(&taken, i)) {
            slots[i].number = number;
            slots[i].code = code;
            break;
        }
    }
    irq_unlock(key);
}

/* No thread runs in the middle of a raise, so each number below `raised` is settled. */
static void send_next(struct k_work *work)
{
    uint32_t gap = (uint32_t)atomic_get(&raised) - reported;
    atomic_val_t filled = atomic_get(&taken);
    int oldest = -1;

    for (int i = 0; i < ROOM; i++) {
        if (filled & BIT(i) && slots[i].number - reported < gap) {
            gap = slots[i].number - reported;
            oldest = i;
        }
    }
    if (!gap && oldest < 0) {
        k_work_schedule(&sender, K_MSEC(15));
        return;
    }
    if (gap ? uplink_send_gap(gap) : uplink_send_alarm(slots[oldest].code)) {
        k_work_schedule(&sender, K_MSEC(100));
        return;
    }
    if (!gap)
        atomic_clear_bit(&taken, oldest);
    reported += gap ? gap : 1;
    k_work_schedule(&sender, K_NO_WAIT);
}

static int start_sending(void)
{
    k_work_schedule(&sender, K_NO_WAIT);
    return 0;
}

SYS_INIT(start_sending, APPLICATION, CONFIG_APPLICATION_INIT_PRIORITY);
