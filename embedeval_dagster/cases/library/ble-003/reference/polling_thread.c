#include <zephyr/bluetooth/bluetooth.h>
#include <zephyr/bluetooth/conn.h>

#include "advertiser.h"

static atomic_t fast_rounds;

void advertiser_boost(void)
{
    atomic_set(&fast_rounds, 60);
}

static void disconnected(struct bt_conn *conn, uint8_t reason)
{
    advertiser_boost();
}
static struct bt_conn_cb links = {.disconnected = disconnected};

static void run(void *a, void *b, void *c)
{
    struct bt_data flags = BT_DATA_BYTES(BT_DATA_FLAGS, 0x06);
    struct bt_data name = BT_DATA(BT_DATA_NAME_COMPLETE, "Cold Chain Temperature Logger", 29);

    for (int last = 0;; k_msleep(500)) {
        int interval = atomic_get(&fast_rounds) && atomic_dec(&fast_rounds) ? 80 : 1700;

        if (interval != last)
            bt_le_adv_stop();
        last = interval;
        bt_le_adv_start(BT_LE_ADV_PARAM(BT_LE_ADV_OPT_CONN, interval, interval, NULL), &flags, 1, &name, 1);
    }
}
K_THREAD_DEFINE(advertiser, 1024, run, NULL, NULL, NULL, 5, 0, SYS_FOREVER_MS);

static void ready(int err)
{
    advertiser_boost();
    k_thread_start(advertiser);
}

int advertiser_start(void)
{
    bt_conn_cb_register(&links);
    return bt_enable(ready);
}
