#include <zephyr/bluetooth/conn.h>

#include "advertiser.h"

#define NAME "Cold Chain Temperature Logger"

static const struct bt_data ad[] = {BT_DATA_BYTES(BT_DATA_FLAGS, BT_LE_AD_GENERAL | BT_LE_AD_NO_BREDR)};
static const struct bt_data sd[] = {BT_DATA(BT_DATA_NAME_COMPLETE, NAME, sizeof NAME - 1)};
static enum { OFF, FAST, SLOW, LINKED } state;

static void reconcile(struct k_work *work);
static K_WORK_DELAYABLE_DEFINE(update, reconcile);

static void kick(struct k_timer *timer)
{
    k_work_reschedule(&update, K_NO_WAIT);
}
static K_TIMER_DEFINE(window, kick, NULL);

static void reconcile(struct k_work *work)
{
    int wanted = k_timer_remaining_ticks(&window) ? FAST : SLOW;
    const struct bt_le_adv_param *slow =
        BT_LE_ADV_PARAM(BT_LE_ADV_OPT_CONN, BT_GAP_ADV_SLOW_INT_MIN, BT_GAP_ADV_SLOW_INT_MAX, NULL);

    if (state == LINKED || state == wanted)
        return;
    state = OFF;
    int error = bt_le_adv_start(wanted == FAST ? BT_LE_ADV_CONN_FAST_1 : slow, ad, 1, sd, 1);
    if (error)
        k_work_schedule(&update, K_MSEC(250));
    else if (state == OFF)
        state = wanted;
}

void advertiser_boost(void)
{
    k_timer_start(&window, K_SECONDS(30), K_NO_WAIT);
    kick(NULL);
}

static void connected(struct bt_conn *conn, uint8_t err)
{
    state = err ? OFF : LINKED;
    kick(NULL);
}

static void disconnected(struct bt_conn *conn, uint8_t reason)
{
    state = OFF;
    advertiser_boost();
}

BT_CONN_CB_DEFINE(links) = {.connected = connected, .disconnected = disconnected};

int advertiser_start(void)
{
    int error = bt_enable(NULL);

    if (!error)
        advertiser_boost();
    return error;
}
