#include <zephyr/bluetooth/gatt.h>

#include "alarm.h"

K_MSGQ_DEFINE(backlog, sizeof(uint32_t), ALARM_BACKLOG, 4);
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

static void answered(struct bt_conn *conn, struct bt_gatt_indicate_params *request, uint8_t err)
{
    k_msgq_get(&backlog, &code, K_NO_WAIT);
}

static void released(struct bt_gatt_indicate_params *request)
{
    busy = false;
    k_work_reschedule(&sender, K_NO_WAIT);
}

static void pump(struct k_work *work)
{
    if (busy || !subscribed || k_msgq_peek(&backlog, &code))
        return;
    params = (struct bt_gatt_indicate_params){
        .attr = &alarms.attrs[1], .func = answered, .destroy = released, .data = &code, .len = 4};
    busy = true;
    if (bt_gatt_indicate(NULL, &params)) {
        busy = false;
        k_work_schedule(&sender, K_MSEC(100));
    }
}

int alarm_post(uint32_t alarm)
{
    if (k_msgq_put(&backlog, &alarm, K_NO_WAIT))
        return -ENOBUFS;
    k_work_schedule(&sender, K_NO_WAIT);
    return 0;
}
