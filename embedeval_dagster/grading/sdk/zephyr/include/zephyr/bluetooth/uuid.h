#pragma once

#include <zephyr/kernel.h>
#include <zephyr/sys/byteorder.h>

enum { BT_UUID_TYPE_16, BT_UUID_TYPE_32, BT_UUID_TYPE_128 };
#define BT_UUID_SIZE_16 2
#define BT_UUID_SIZE_128 16

struct bt_uuid {
    uint8_t type;
};
struct bt_uuid_16 {
    struct bt_uuid uuid;
    uint16_t val;
};
struct bt_uuid_128 {
    struct bt_uuid uuid;
    uint8_t val[16];
};

#define BT_UUID_INIT_16(value) {.uuid = {BT_UUID_TYPE_16}, .val = (value)}
#define BT_UUID_INIT_128(...) {.uuid = {BT_UUID_TYPE_128}, .val = {__VA_ARGS__}}
#define BT_UUID_DECLARE_16(value) ((const struct bt_uuid *)((const struct bt_uuid_16[]){BT_UUID_INIT_16(value)}))
#define BT_UUID_DECLARE_128(...) ((const struct bt_uuid *)((const struct bt_uuid_128[]){BT_UUID_INIT_128(__VA_ARGS__)}))
#define BT_UUID_16_ENCODE(w) ((w) & 0xFF), ((w) >> 8 & 0xFF)
#define BT_UUID_32_ENCODE(w) BT_UUID_16_ENCODE(w), BT_UUID_16_ENCODE((w) >> 16)
#define BT_UUID_128_ENCODE(w32, w1, w2, w3, w48) \
    BT_UUID_32_ENCODE(w48), BT_UUID_16_ENCODE((uint64_t)(w48) >> 32), BT_UUID_16_ENCODE(w3), \
    BT_UUID_16_ENCODE(w2), BT_UUID_16_ENCODE(w1), BT_UUID_32_ENCODE(w32)

#define BT_UUID_GATT_PRIMARY BT_UUID_DECLARE_16(0x2800)
#define BT_UUID_GATT_CHRC BT_UUID_DECLARE_16(0x2803)
#define BT_UUID_GATT_CUD BT_UUID_DECLARE_16(0x2901)
#define BT_UUID_GATT_CCC BT_UUID_DECLARE_16(0x2902)

int bt_uuid_cmp(const struct bt_uuid *a, const struct bt_uuid *b);
