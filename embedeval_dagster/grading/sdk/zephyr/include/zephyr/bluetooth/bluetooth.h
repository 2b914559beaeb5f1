#pragma once

#include <errno.h>
#include <zephyr/bluetooth/uuid.h>

typedef struct {
    uint8_t val[6];
} bt_addr_t;
typedef struct {
    uint8_t type;
    bt_addr_t a;
} bt_addr_le_t;

struct bt_data {
    uint8_t type;
    uint8_t data_len;
    const uint8_t *data;
};

struct bt_le_adv_param {
    uint8_t id;
    uint8_t sid;
    uint8_t secondary_max_skip;
    uint32_t options;
    uint32_t interval_min;
    uint32_t interval_max;
    const bt_addr_le_t *peer;
};

#define BT_ID_DEFAULT 0
#define BT_ADDR_LE_STR_LEN 30
#define BT_DATA_FLAGS 0x01
#define BT_DATA_UUID16_SOME 0x02
#define BT_DATA_UUID16_ALL 0x03
#define BT_DATA_UUID128_SOME 0x06
#define BT_DATA_UUID128_ALL 0x07
#define BT_DATA_NAME_SHORTENED 0x08
#define BT_DATA_NAME_COMPLETE 0x09
#define BT_DATA_MANUFACTURER_DATA 0xff
#define BT_LE_AD_LIMITED 0x01
#define BT_LE_AD_GENERAL 0x02
#define BT_LE_AD_NO_BREDR 0x04
#define BT_LE_ADV_OPT_NONE 0
#define BT_LE_ADV_OPT_CONN 0x03
#define BT_LE_ADV_OPT_USE_IDENTITY 0x04
#define BT_LE_ADV_OPT_SCANNABLE 0x200
#define BT_GAP_ADV_MAX_ADV_DATA_LEN 31
#define BT_GAP_ADV_FAST_INT_MIN_1 0x0030
#define BT_GAP_ADV_FAST_INT_MAX_1 0x0060
#define BT_GAP_ADV_FAST_INT_MIN_2 0x00a0
#define BT_GAP_ADV_FAST_INT_MAX_2 0x00f0
#define BT_GAP_ADV_SLOW_INT_MIN 0x0640
#define BT_GAP_ADV_SLOW_INT_MAX 0x0780
#define BT_GAP_US_TO_ADV_INTERVAL(us) ((uint16_t)((us) / 625U))
#define BT_GAP_MS_TO_ADV_INTERVAL(ms) BT_GAP_US_TO_ADV_INTERVAL((ms) * 1000U)

#define BT_DATA(_type, _data, _len) {.type = (_type), .data_len = (_len), .data = (const uint8_t *)(_data)}
#define BT_DATA_BYTES(_type, ...) BT_DATA(_type, ((uint8_t[]){__VA_ARGS__}), sizeof((uint8_t[]){__VA_ARGS__}))
#define BT_LE_ADV_PARAM_INIT(_options, _min, _max, _peer) \
    {.options = (_options), .interval_min = (_min), .interval_max = (_max), .peer = (_peer)}
#define BT_LE_ADV_PARAM(_options, _min, _max, _peer) \
    ((const struct bt_le_adv_param[]){BT_LE_ADV_PARAM_INIT(_options, _min, _max, _peer)})
#define BT_LE_ADV_CONN_FAST_1 BT_LE_ADV_PARAM(BT_LE_ADV_OPT_CONN, BT_GAP_ADV_FAST_INT_MIN_1, BT_GAP_ADV_FAST_INT_MAX_1, NULL)
#define BT_LE_ADV_CONN_FAST_2 BT_LE_ADV_PARAM(BT_LE_ADV_OPT_CONN, BT_GAP_ADV_FAST_INT_MIN_2, BT_GAP_ADV_FAST_INT_MAX_2, NULL)
#define BT_LE_ADV_NCONN BT_LE_ADV_PARAM(0, BT_GAP_ADV_FAST_INT_MIN_2, BT_GAP_ADV_FAST_INT_MAX_2, NULL)

typedef void (*bt_ready_cb_t)(int err);

int bt_enable(bt_ready_cb_t cb);
bool bt_is_ready(void);
const char *bt_get_name(void);
int bt_addr_le_to_str(const bt_addr_le_t *addr, char *str, size_t len);
int bt_le_adv_start(const struct bt_le_adv_param *param, const struct bt_data *ad, size_t ad_len, const struct bt_data *sd, size_t sd_len);
int bt_le_adv_update_data(const struct bt_data *ad, size_t ad_len, const struct bt_data *sd, size_t sd_len);
int bt_le_adv_stop(void);
