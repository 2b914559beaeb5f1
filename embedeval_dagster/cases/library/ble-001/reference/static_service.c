#include <zephyr/bluetooth/gatt.h>

#include "label.h"

static K_MUTEX_DEFINE(lock);
static char label[LABEL_MAX];
static uint16_t length;

static ssize_t on_read(struct bt_conn *conn, const struct bt_gatt_attr *attr, void *buf, uint16_t len, uint16_t offset)
{
    return bt_gatt_attr_read(conn, attr, buf, len, offset, label, length);
}

static ssize_t on_write(struct bt_conn *conn, const struct bt_gatt_attr *attr, const void *buf, uint16_t len,
                        uint16_t offset, uint8_t flags)
{
    if (offset > length)
        return BT_GATT_ERR(BT_ATT_ERR_INVALID_OFFSET);
    if (offset + len > LABEL_MAX)
        return BT_GATT_ERR(BT_ATT_ERR_INVALID_ATTRIBUTE_LEN);
    k_mutex_lock(&lock, K_FOREVER);
    memcpy(label + offset, buf, len);
    length = offset + len;
    k_mutex_unlock(&lock);
    return len;
}

BT_GATT_SERVICE_DEFINE(label_service, BT_GATT_PRIMARY_SERVICE(BT_UUID_DECLARE_128(LABEL_SERVICE_UUID)),
    BT_GATT_CHARACTERISTIC(BT_UUID_DECLARE_128(LABEL_VALUE_UUID), BT_GATT_CHRC_READ | BT_GATT_CHRC_WRITE,
        BT_GATT_PERM_READ | BT_GATT_PERM_WRITE_ENCRYPT, on_read, on_write, NULL));

void label_get(char text[LABEL_MAX + 1])
{
    k_mutex_lock(&lock, K_FOREVER);
    memcpy(text, label, length);
    text[length] = '\0';
    k_mutex_unlock(&lock);
}
