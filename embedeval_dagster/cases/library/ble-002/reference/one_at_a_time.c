#include <string.h>
#include <zephyr/bluetooth/gatt.h>

#include "report.h"

BT_GATT_SERVICE_DEFINE(reports, BT_GATT_PRIMARY_SERVICE(BT_UUID_DECLARE_128(REPORT_SERVICE_UUID)),
    BT_GATT_CHARACTERISTIC(BT_UUID_DECLARE_128(REPORT_VALUE_UUID), BT_GATT_CHRC_NOTIFY, 0, NULL, NULL, NULL),
    BT_GATT_CCC(NULL, BT_GATT_PERM_READ | BT_GATT_PERM_WRITE));

static K_SEM_DEFINE(turn, 1, 1);
static K_SEM_DEFINE(gone, 0, 1);
static K_SEM_DEFINE(ready, 0, 1);
static K_SEM_DEFINE(idle, 1, 1);
static struct bt_conn *target;
static uint8_t piece[512];
static struct bt_gatt_notify_params params;
static int outcome;

static void sent(struct bt_conn *conn, void *semaphore)
{
    k_sem_give(semaphore);
}

static void pick(struct bt_conn *conn, void *out)
{
    if (bt_gatt_is_subscribed(conn, &reports.attrs[2], BT_GATT_CCC_NOTIFY))
        *(struct bt_conn **)out = bt_conn_ref(conn);
}

/* It may wait long for a buffer, so it has its own reference and its own copy of the bytes. */
static void courier(void *a, void *b, void *c)
{
    while (k_sem_take(&ready, K_FOREVER) == 0) {
        outcome = bt_gatt_notify_cb(target, &params);
        while (!outcome && k_sem_take(&gone, K_MSEC(50)))
            outcome = bt_gatt_get_mtu(target) == 0;
        bt_conn_unref(target);
        k_sem_give(&idle);
    }
}
K_THREAD_DEFINE(courier_thread, 1024, courier, NULL, NULL, NULL, -2, 0, 0);

static int stream(struct bt_conn *conn, const uint8_t *report, size_t length, k_timepoint_t end)
{
    size_t most = CLAMP(bt_gatt_get_mtu(conn) - 3, 20, 512);

    for (size_t at = 0;; at += params.len) {
        if (k_sem_take(&idle, sys_timepoint_timeout(end)))
            return -ETIMEDOUT;
        if (at && (outcome || at == length)) {
            k_sem_give(&idle);
            return outcome ? -ENOTCONN : 0;
        }
        params = (struct bt_gatt_notify_params){.attr = &reports.attrs[2], .func = sent, .user_data = &gone,
                                                .data = piece, .len = MIN(most, length - at)};
        memcpy(piece, report + at, params.len);
        target = bt_conn_ref(conn);
        k_sem_give(&ready);
    }
}

int report_send(const uint8_t *report, size_t length, int timeout_ms)
{
    k_timepoint_t end = sys_timepoint_calc(K_MSEC(timeout_ms));
    struct bt_conn *conn = NULL;
    int result = -ENOTCONN;

    if (k_sem_take(&turn, sys_timepoint_timeout(end)))
        return -ETIMEDOUT;
    bt_conn_foreach(BT_CONN_TYPE_LE, pick, &conn);
    if (conn) {
        result = stream(conn, report, length, end);
        bt_conn_unref(conn);
    }
    k_sem_give(&turn);
    return result;
}
