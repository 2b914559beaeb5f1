#include <zephyr/bluetooth/gatt.h>

#include "label.h"

static const struct bt_uuid_128 service_id = BT_UUID_INIT_128(LABEL_SERVICE_UUID);
static const struct bt_uuid_128 value_id = BT_UUID_INIT_128(LABEL_VALUE_UUID);
static char label[LABEL_MAX + 1];
static size_t used;

static ssize_t get(struct bt_conn *conn, const struct bt_gatt_attr *attr, void *buf, uint16_t len, uint16_t offset)
{
    return bt_gatt_attr_read(conn, attr, buf, len, offset, attr->user_data, used);
}

static ssize_t set(struct bt_conn *conn, const struct bt_gatt_attr *attr, const void *buf, uint16_t len,
                   uint16_t offset, uint8_t flags)
{
    if (flags & BT_GATT_WRITE_FLAG_PREPARE)
        return 0;
    if (offset > used || len > LABEL_MAX - offset)
        return BT_GATT_ERR(offset > used ? BT_ATT_ERR_INVALID_OFFSET : BT_ATT_ERR_INVALID_ATTRIBUTE_LEN);
    memcpy(label + offset, buf, len);
    label[used = offset + len] = 0;
    return len;
}

static struct bt_gatt_attr attributes[] = {
    BT_GATT_PRIMARY_SERVICE(&service_id),
    BT_GATT_CHARACTERISTIC(&value_id.uuid, BT_GATT_CHRC_READ | BT_GATT_CHRC_WRITE,
        BT_GATT_PERM_READ | BT_GATT_PERM_WRITE_ENCRYPT | BT_GATT_PERM_PREPARE_WRITE, get, set, label),
};
static struct bt_gatt_service service = BT_GATT_SERVICE(attributes);

static int add_service(void)
{
    return bt_gatt_service_register(&service);
}
SYS_INIT(add_service, APPLICATION, 0);

void label_get(char text[LABEL_MAX + 1])
{
    strcpy(text, label);
}
