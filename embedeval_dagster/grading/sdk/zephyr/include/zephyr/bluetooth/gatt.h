#pragma once

#include <sys/types.h>
#include <zephyr/bluetooth/conn.h>

#define BT_ATT_ERR_SUCCESS 0x00
#define BT_ATT_ERR_INVALID_HANDLE 0x01
#define BT_ATT_ERR_READ_NOT_PERMITTED 0x02
#define BT_ATT_ERR_WRITE_NOT_PERMITTED 0x03
#define BT_ATT_ERR_INVALID_PDU 0x04
#define BT_ATT_ERR_AUTHENTICATION 0x05
#define BT_ATT_ERR_NOT_SUPPORTED 0x06
#define BT_ATT_ERR_INVALID_OFFSET 0x07
#define BT_ATT_ERR_AUTHORIZATION 0x08
#define BT_ATT_ERR_PREPARE_QUEUE_FULL 0x09
#define BT_ATT_ERR_ATTRIBUTE_NOT_LONG 0x0b
#define BT_ATT_ERR_INVALID_ATTRIBUTE_LEN 0x0d
#define BT_ATT_ERR_UNLIKELY 0x0e
#define BT_ATT_ERR_INSUFFICIENT_ENCRYPTION 0x0f
#define BT_ATT_ERR_INSUFFICIENT_RESOURCES 0x11
#define BT_ATT_ERR_VALUE_NOT_ALLOWED 0x13
#define BT_ATT_ERR_WRITE_REQ_REJECTED 0xfc
#define BT_ATT_ERR_CCC_IMPROPER_CONF 0xfd
#define BT_ATT_ERR_PROCEDURE_IN_PROGRESS 0xfe
#define BT_ATT_ERR_OUT_OF_RANGE 0xff
#define BT_ATT_MAX_ATTRIBUTE_LEN 512
#define BT_GATT_ERR(error) (-(error))
#define BT_GATT_PERM_NONE 0
#define BT_GATT_PERM_READ 0x01
#define BT_GATT_PERM_WRITE 0x02
#define BT_GATT_PERM_READ_ENCRYPT 0x04
#define BT_GATT_PERM_WRITE_ENCRYPT 0x08
#define BT_GATT_PERM_READ_AUTHEN 0x10
#define BT_GATT_PERM_WRITE_AUTHEN 0x20
#define BT_GATT_PERM_PREPARE_WRITE 0x40
#define BT_GATT_PERM_READ_LESC 0x80
#define BT_GATT_PERM_WRITE_LESC 0x100
#define BT_GATT_WRITE_FLAG_PREPARE 0x01
#define BT_GATT_WRITE_FLAG_CMD 0x02
#define BT_GATT_WRITE_FLAG_EXECUTE 0x04
#define BT_GATT_CHRC_BROADCAST 0x01
#define BT_GATT_CHRC_READ 0x02
#define BT_GATT_CHRC_WRITE_WITHOUT_RESP 0x04
#define BT_GATT_CHRC_WRITE 0x08
#define BT_GATT_CHRC_NOTIFY 0x10
#define BT_GATT_CHRC_INDICATE 0x20
#define BT_GATT_CHRC_AUTH 0x40
#define BT_GATT_CHRC_EXT_PROP 0x80
#define BT_GATT_CCC_NOTIFY 0x01
#define BT_GATT_CCC_INDICATE 0x02

struct bt_gatt_attr;
typedef ssize_t (*bt_gatt_attr_read_func_t)(struct bt_conn *conn, const struct bt_gatt_attr *attr, void *buf, uint16_t len, uint16_t offset);
typedef ssize_t (*bt_gatt_attr_write_func_t)(struct bt_conn *conn, const struct bt_gatt_attr *attr, const void *buf, uint16_t len, uint16_t offset, uint8_t flags);

struct bt_gatt_attr {
    const struct bt_uuid *uuid;
    bt_gatt_attr_read_func_t read;
    bt_gatt_attr_write_func_t write;
    void *user_data;
    uint16_t handle;
    uint16_t perm;
};
struct bt_gatt_service_static {
    const struct bt_gatt_attr *attrs;
    size_t attr_count;
};
struct bt_gatt_service {
    struct bt_gatt_attr *attrs;
    size_t attr_count;
};
struct bt_gatt_chrc {
    const struct bt_uuid *uuid;
    uint16_t value_handle;
    uint8_t properties;
};
struct bt_gatt_ccc_managed_user_data {
    void (*cfg_changed)(const struct bt_gatt_attr *attr, uint16_t value);
    ssize_t (*cfg_write)(struct bt_conn *conn, const struct bt_gatt_attr *attr, uint16_t value);
};
struct bt_gatt_cb {
    void (*att_mtu_updated)(struct bt_conn *conn, uint16_t tx, uint16_t rx);
};

#define BT_GATT_ATTRIBUTE(_uuid, _perm, _read, _write, _user_data) \
    {.uuid = _uuid, .read = _read, .write = _write, .user_data = (void *)(_user_data), .perm = _perm}
#define BT_GATT_DESCRIPTOR BT_GATT_ATTRIBUTE
#define BT_GATT_PRIMARY_SERVICE(_service) BT_GATT_ATTRIBUTE(BT_UUID_GATT_PRIMARY, BT_GATT_PERM_READ, NULL, NULL, _service)
#define BT_GATT_CHARACTERISTIC(_uuid, _props, _perm, _read, _write, _user_data) \
    BT_GATT_ATTRIBUTE(BT_UUID_GATT_CHRC, BT_GATT_PERM_READ, NULL, NULL, ((struct bt_gatt_chrc[]){{_uuid, 0, _props}})), \
    BT_GATT_ATTRIBUTE(_uuid, _perm, _read, _write, _user_data)
#define BT_GATT_CCC_WITH_WRITE_CB(_changed, _write, _perm) \
    BT_GATT_ATTRIBUTE(BT_UUID_GATT_CCC, _perm, NULL, NULL, ((struct bt_gatt_ccc_managed_user_data[]){{_changed, _write}}))
#define BT_GATT_CCC(_changed, _perm) BT_GATT_CCC_WITH_WRITE_CB(_changed, NULL, _perm)
#define BT_GATT_CUD(_value, _perm) BT_GATT_ATTRIBUTE(BT_UUID_GATT_CUD, _perm, NULL, NULL, _value)
#define BT_GATT_SERVICE(_attrs) {.attrs = _attrs, .attr_count = ARRAY_SIZE(_attrs)}
#define BT_GATT_SERVICE_DEFINE(_name, ...) \
    const struct bt_gatt_attr attr_##_name[] = {__VA_ARGS__}; \
    static __attribute__((constructor(Z_INIT_EARLY))) void z_service_##_name(void) \
    { bt_gatt_service_register(&(struct bt_gatt_service){(struct bt_gatt_attr *)attr_##_name, ARRAY_SIZE(attr_##_name)}); } \
    const struct bt_gatt_service_static _name = BT_GATT_SERVICE(attr_##_name)

typedef void (*bt_gatt_complete_func_t)(struct bt_conn *conn, void *user_data);
struct bt_gatt_notify_params {
    const struct bt_uuid *uuid;
    const struct bt_gatt_attr *attr;
    const void *data;
    uint16_t len;
    bt_gatt_complete_func_t func;
    void *user_data;
};

struct bt_gatt_indicate_params;
typedef void (*bt_gatt_indicate_func_t)(struct bt_conn *conn, struct bt_gatt_indicate_params *params, uint8_t err);
typedef void (*bt_gatt_indicate_params_destroy_t)(struct bt_gatt_indicate_params *params);
struct bt_gatt_indicate_params {
    const struct bt_uuid *uuid;
    const struct bt_gatt_attr *attr;
    bt_gatt_indicate_func_t func;
    bt_gatt_indicate_params_destroy_t destroy;
    const void *data;
    uint16_t len;
    uint8_t _ref;
};

int bt_gatt_service_register(struct bt_gatt_service *svc);
void bt_gatt_cb_register(struct bt_gatt_cb *cb);
struct bt_gatt_attr *bt_gatt_find_by_uuid(const struct bt_gatt_attr *attr, uint16_t attr_count, const struct bt_uuid *uuid);
ssize_t bt_gatt_attr_read(struct bt_conn *conn, const struct bt_gatt_attr *attr, void *buf, uint16_t buf_len, uint16_t offset, const void *value, uint16_t value_len);
uint16_t bt_gatt_get_mtu(struct bt_conn *conn);
uint16_t bt_gatt_get_uatt_mtu(struct bt_conn *conn);
bool bt_gatt_is_subscribed(struct bt_conn *conn, const struct bt_gatt_attr *attr, uint16_t ccc_type);
int bt_gatt_notify(struct bt_conn *conn, const struct bt_gatt_attr *attr, const void *data, uint16_t len);
int bt_gatt_notify_uuid(struct bt_conn *conn, const struct bt_uuid *uuid, const struct bt_gatt_attr *attr, const void *data, uint16_t len);
int bt_gatt_notify_cb(struct bt_conn *conn, struct bt_gatt_notify_params *params);
int bt_gatt_indicate(struct bt_conn *conn, struct bt_gatt_indicate_params *params);
