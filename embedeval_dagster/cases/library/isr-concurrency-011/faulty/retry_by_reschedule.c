#include <zephyr/kernel.h>

#include "alarm.h"

#define ROOM 4

static void send_next(struct k_work *work);

static K_WORK_DELAYABLE_DEFINE(sender, send_next);
static struct {
    uint32_t number;
    uint16_t code;
} ring[ROOM];
static uint32_t head, tail, raised, reported;

void alarm_raise(uint16_t code)
{
    unsigned int key = irq_lock();

    if (head - tail < ROOM) {
        ring[head % ROOM].number = raised;
        ring[head++ % ROOM].code = code;
    }
    raised++;
    irq_unlock(key);
    k_work_schedule(&sender, K_NO_WAIT);
}

static void send_next(struct k_work *work)
{
    unsigned int key = irq_lock();
    bool empty = head == tail;
    uint32_t gap = (empty ? raised : ring[tail % ROOM].number) - reported;

    irq_unlock(key);
    if (empty && !gap)
        return;
    if (gap ? uplink_send_gap(gap) : uplink_send_alarm(ring[tail % ROOM].code)) {
        k_work_reschedule(&sender, K_MSEC(100));
        return;
    }
    key = irq_lock();
    reported += gap ? gap : 1;
    tail += !gap;
    irq_unlock(key);
    k_work_schedule(&sender, K_NO_WAIT);
}
