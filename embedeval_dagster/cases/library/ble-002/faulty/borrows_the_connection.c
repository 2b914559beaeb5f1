#include <zephyr/bluetooth/gatt.h>

#include "report.h"

BT_GATT_SERVICE_DEFINE(reports, BT_GATT_PRIMARY_SERVICE(BT_UUID_DECLARE_128(REPORT_SERVICE_UUID)),
    BT_GATT_CHARACTERISTIC(BT_UUID_DECLARE_128(REPORT_VALUE_UUID), BT_GATT_CHRC_NOTIFY, 0, NULL, NULL, NULL),
    BT_GATT_CCC(NULL, BT_GATT_PERM_READ | BT_GATT_PERM_WRITE));

static K_MUTEX_DEFINE(sending);
static K_SEM_DEFINE(finished, 0, 1);
static struct bt_conn *central;
static volatile bool delivered;

static void connected(struct bt_conn *conn, uint8_t err)
{
    if (!err)
        central = conn;
}

static void disconnected(struct bt_conn *conn, uint8_t reason)
{
    central = NULL;
    k_sem_give(&finished);
}

BT_CONN_CB_DEFINE(links) = {.connected = connected, .disconnected = disconnected};

static void sent(struct bt_conn *conn, void *unused)
{
    delivered = true;
    k_sem_give(&finished);
}

int report_send(const uint8_t *report, size_t length, int timeout_ms)
{
    k_mutex_lock(&sending, K_FOREVER);
    k_sched_lock();
    struct bt_conn *conn = central;
    k_sem_reset(&finished);
    delivered = false;
    k_sched_unlock();

    int error = !conn;
    while (length && !error) {
        uint16_t size = MIN(length, MAX(bt_gatt_get_mtu(conn), 23) - 3);
        struct bt_gatt_notify_params params = {
            .attr = &reports.attrs[1], .data = report, .len = size, .func = size == length ? sent : NULL};

        error = bt_gatt_notify_cb(conn, &params);
        report += size;
        length -= size;
    }
    if (!error)
        k_sem_take(&finished, K_FOREVER);
    error = delivered ? 0 : -ENOTCONN;
    k_mutex_unlock(&sending);
    return error;
}
