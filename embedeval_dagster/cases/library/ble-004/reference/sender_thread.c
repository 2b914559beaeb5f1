#include <zephyr/bluetooth/gatt.h>

#include "alarm.h"

static struct alarm {
    uint32_t code;
    uint64_t ticket; /* 0 for a free place */
    unsigned int sends;
} places[ALARM_BACKLOG];
static uint64_t tickets;
static struct k_spinlock lock;
static K_SEM_DEFINE(posted, 0, 1);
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
    k_sem_give(&answer);
}

static struct alarm *claim_oldest(void)
{
    struct alarm *oldest = NULL;
    k_spinlock_key_t key = k_spin_lock(&lock);

    for (struct alarm *a = places; a < places + ALARM_BACKLOG; a++)
        if (a->ticket && (!oldest || a->ticket < oldest->ticket))
            oldest = a;
    if (oldest)
        oldest->sends++;
    k_spin_unlock(&lock, key);
    return oldest;
}

static void run(void *a, void *b, void *c)
{
    struct bt_gatt_indicate_params params = {.attr = &alarms.attrs[2], .func = answered, .len = 4};

    for (;;) {
        struct alarm *alarm = claim_oldest();

        if (!alarm) {
            k_sem_take(&posted, K_FOREVER);
            continue;
        }
        params.data = &alarm->code;
        bool refused = bt_gatt_indicate(NULL, &params);
        bool confirmed = !refused && k_sem_take(&answer, K_FOREVER) == 0 && !outcome;
        k_spinlock_key_t key = k_spin_lock(&lock);
        alarm->sends -= refused;
        if (confirmed)
            alarm->ticket = 0;
        k_spin_unlock(&lock, key);
        if (!confirmed)
            k_sem_take(&subscription, K_MSEC(500));
    }
}
K_THREAD_DEFINE(sender, 1024, run, NULL, NULL, NULL, 5, 0, 0);

int alarm_post(uint32_t code)
{
    int result = -ENOBUFS;
    k_spinlock_key_t key = k_spin_lock(&lock);

    for (int i = 0; i < ALARM_BACKLOG && result; i++)
        if (!places[i].ticket) {
            places[i] = (struct alarm){code, ++tickets};
            result = 0;
        }
    k_spin_unlock(&lock, key);
    k_sem_give(&posted);
    return result;
}

int alarm_withdraw(uint32_t code)
{
    int result = -ENOENT;
    k_spinlock_key_t key = k_spin_lock(&lock);

    for (int i = 0; i < ALARM_BACKLOG; i++)
        if (places[i].ticket && places[i].code == code) {
            result = places[i].sends ? -EALREADY : 0;
            if (!result)
                places[i].ticket = 0;
        }
    k_spin_unlock(&lock, key);
    return result;
}
