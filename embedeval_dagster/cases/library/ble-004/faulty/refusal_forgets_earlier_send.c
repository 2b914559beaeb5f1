#include <string.h>
#include <zephyr/bluetooth/gatt.h>

#include "alarm.h"

static uint32_t backlog[ALARM_BACKLOG];
static unsigned int kept;
static bool exposed;
static struct bt_gatt_indicate_params params;
static uint32_t code;
static bool subscribed, busy;

static void pump(struct k_work *work);
static K_WORK_DELAYABLE_DEFINE(sender, pump);

static void changed(const struct bt_gatt_attr *attr, uint16_t value)
{
    subscribed = value & BT_GATT_CCC_INDICATE;
    k_work_reschedule(&sender, K_NO_WAIT);
}

BT_GATT_SERVICE_DEFINE(alarms, BT_GATT_PRIMARY_SERVICE(BT_UUID_DECLARE_128(ALARM_SERVICE_UUID)),
    BT_GATT_CHARACTERISTIC(BT_UUID_DECLARE_128(ALARM_VALUE_UUID), BT_GATT_CHRC_INDICATE, 0, NULL, NULL, NULL),
    BT_GATT_CCC(changed, BT_GATT_PERM_READ | BT_GATT_PERM_WRITE));

static void take_out(unsigned int index)
{
    memmove(&backlog[index], &backlog[index + 1], (--kept - index) * sizeof backlog[0]);
}

static void answered(struct bt_conn *conn, struct bt_gatt_indicate_params *request, uint8_t err)
{
    unsigned int key = irq_lock();

    if (!err) {
        take_out(0);
        exposed = false;
    }
    irq_unlock(key);
}

static void released(struct bt_gatt_indicate_params *request)
{
    busy = false;
    k_work_reschedule(&sender, K_NO_WAIT);
}

static void pump(struct k_work *work)
{
    unsigned int key = irq_lock();
    bool due = !busy && subscribed && kept;

    if (due) {
        code = backlog[0];
        exposed = true;
    }
    irq_unlock(key);
    if (!due)
        return;
    params = (struct bt_gatt_indicate_params){
        .attr = &alarms.attrs[1], .func = answered, .destroy = released, .data = &code, .len = 4};
    busy = true;
    if (bt_gatt_indicate(NULL, &params)) {
        busy = false;
        exposed = false;
        k_work_schedule(&sender, K_MSEC(100));
    }
}

int alarm_post(uint32_t alarm)
{
    unsigned int key = irq_lock();
    bool full = kept == ALARM_BACKLOG;

    if (!full)
        backlog[kept++] = alarm;
    irq_unlock(key);
    k_work_schedule(&sender, K_NO_WAIT);
    return full ? -ENOBUFS : 0;
}

int alarm_withdraw(uint32_t alarm)
{
    unsigned int key = irq_lock(), index = 0;

    while (index < kept && backlog[index] != alarm)
        index++;
    int result = index == kept ? -ENOENT : index == 0 && exposed ? -EALREADY : 0;
    if (!result)
        take_out(index);
    irq_unlock(key);
    return result;
}
