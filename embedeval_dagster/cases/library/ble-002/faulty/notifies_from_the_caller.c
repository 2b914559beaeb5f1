#include <zephyr/bluetooth/gatt.h>

#include "report.h"

BT_GATT_SERVICE_DEFINE(reports, BT_GATT_PRIMARY_SERVICE(BT_UUID_DECLARE_128(REPORT_SERVICE_UUID)),
    BT_GATT_CHARACTERISTIC(BT_UUID_DECLARE_128(REPORT_VALUE_UUID), BT_GATT_CHRC_NOTIFY, 0, NULL, NULL, NULL),
    BT_GATT_CCC(NULL, BT_GATT_PERM_READ | BT_GATT_PERM_WRITE));

static K_MUTEX_DEFINE(sending);
static K_SEM_DEFINE(finished, 0, 1);
static struct bt_conn *central, *target;
static const uint8_t *rest;
static size_t left;
static uintptr_t serial;
static volatile int outcome;

static void finish(int result)
{
    if (outcome == -ETIMEDOUT)
        outcome = result;
    k_sem_give(&finished);
}

static void connected(struct bt_conn *conn, uint8_t err)
{
    if (!err)
        central = conn;
}

static void disconnected(struct bt_conn *conn, uint8_t reason)
{
    central = NULL;
    finish(-ENOTCONN);
}

BT_CONN_CB_DEFINE(links) = {.connected = connected, .disconnected = disconnected};

static void sent(struct bt_conn *conn, void *number)
{
    if ((uintptr_t)number == serial)
        finish(0);
}

static void pump(void)
{
    while (left) {
        uint16_t size = MIN(left, MAX(bt_gatt_get_mtu(target), 23) - 3);
        struct bt_gatt_notify_params params = {.attr = &reports.attrs[1], .data = rest, .len = size,
                                               .func = size == left ? sent : NULL, .user_data = (void *)serial};
        int error = bt_gatt_notify_cb(target, &params);

        if (error) {
            finish(-ENOTCONN);
            return;
        }
        rest += size;
        left -= size;
    }
}

int report_send(const uint8_t *report, size_t length, int timeout_ms)
{
    k_timepoint_t end = sys_timepoint_calc(K_MSEC(timeout_ms));
    int result = -ENOTCONN;

    if (k_mutex_lock(&sending, sys_timepoint_timeout(end)))
        return -ETIMEDOUT;
    k_sched_lock();
    target = central ? bt_conn_ref(central) : NULL;
    rest = report;
    left = length;
    serial++;
    outcome = -ETIMEDOUT;
    k_sem_reset(&finished);
    k_sched_unlock();
    if (target) {
        pump();
        k_sem_take(&finished, sys_timepoint_timeout(end));
        bt_conn_unref(target);
        result = outcome;
    }
    k_mutex_unlock(&sending);
    return result;
}
