#include <zephyr/bluetooth/gatt.h>

#include "alarm.h"

K_MSGQ_DEFINE(waiting, 4, ALARM_BACKLOG, 4);
static K_SEM_DEFINE(places, ALARM_BACKLOG, ALARM_BACKLOG);
static K_SEM_DEFINE(answer, 0, 1);
static K_SEM_DEFINE(subscription, 0, 1);
static volatile uint8_t outcome;

static void changed(const struct bt_gatt_attr *attr, uint16_t value)
{
    k_sem_give(&subscription);
}

BT_GATT_SERVICE_DEFINE(alarms, BT_GATT_PRIMARY_SERVICE(BT_UUID_DECLARE_128(ALARM_SERVICE_UUID)),
    BT_GATT_CHARACTERISTIC(BT_UUID_DECLARE_128(ALARM_VALUE_UUID), BT_GATT_CHRC_INDICATE, 0, NULL, NULL, NULL),
    BT_GATT_CCC(changed, BT_GATT_PERM_READ | BT_GATT_PERM_WRITE));

static void answered(struct bt_conn *conn, struct bt_gatt_indicate_params *request, uint8_t err)
{
    outcome = err;
    if (!err)
        k_sem_give(&places);
    k_sem_give(&answer);
}

static void run(void *a, void *b, void *c)
{
    uint32_t code;
    struct bt_gatt_indicate_params params = {.attr = &alarms.attrs[2], .func = answered, .data = &code, .len = 4};

    while (k_msgq_get(&waiting, &code, K_FOREVER) == 0)
        while (bt_gatt_indicate(NULL, &params) || k_sem_take(&answer, K_FOREVER) || outcome)
            k_sem_take(&subscription, K_MSEC(500));
}
K_THREAD_DEFINE(sender, 1024, run, NULL, NULL, NULL, 5, 0, 0);

int alarm_post(uint32_t code)
{
    return k_sem_take(&places, K_NO_WAIT) ? -ENOBUFS : k_msgq_put(&waiting, &code, K_NO_WAIT);
}
