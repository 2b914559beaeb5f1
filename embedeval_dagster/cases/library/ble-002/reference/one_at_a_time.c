#include <zephyr/bluetooth/gatt.h>

#include "report.h"

BT_GATT_SERVICE_DEFINE(reports, BT_GATT_PRIMARY_SERVICE(BT_UUID_DECLARE_128(REPORT_SERVICE_UUID)),
    BT_GATT_CHARACTERISTIC(BT_UUID_DECLARE_128(REPORT_VALUE_UUID), BT_GATT_CHRC_NOTIFY, 0, NULL, NULL, NULL),
    BT_GATT_CCC(NULL, BT_GATT_PERM_READ | BT_GATT_PERM_WRITE));

static K_SEM_DEFINE(turn, 1, 1);
static K_SEM_DEFINE(gone, 0, 1);

static void sent(struct bt_conn *conn, void *semaphore)
{
    k_sem_give(semaphore);
}

static void pick(struct bt_conn *conn, void *out)
{
    if (bt_gatt_is_subscribed(conn, &reports.attrs[2], BT_GATT_CCC_NOTIFY))
        *(struct bt_conn **)out = bt_conn_ref(conn);
}

static int stream(struct bt_conn *conn, const uint8_t *report, size_t length)
{
    struct bt_gatt_notify_params params = {.attr = &reports.attrs[2], .func = sent, .user_data = &gone};
    size_t most = bt_gatt_get_mtu(conn) - 3;

    for (size_t at = 0; at < length; at += params.len) {
        params.data = report + at;
        params.len = MIN(most, length - at);
        if (bt_gatt_notify_cb(conn, &params))
            return -ENOTCONN;
        while (k_sem_take(&gone, K_MSEC(200)))
            if (bt_gatt_get_mtu(conn) == 0)
                return -ENOTCONN;
    }
    return 0;
}

int report_send(const uint8_t *report, size_t length)
{
    struct bt_conn *conn = NULL;
    int result = -ENOTCONN;

    k_sem_take(&turn, K_FOREVER);
    bt_conn_foreach(BT_CONN_TYPE_LE, pick, &conn);
    if (conn) {
        result = stream(conn, report, length);
        bt_conn_unref(conn);
    }
    k_sem_give(&turn);
    return result;
}
