#pragma once

#include <zephyr/bluetooth/bluetooth.h>

#define BT_HCI_ERR_SUCCESS 0x00
#define BT_HCI_ERR_AUTH_FAIL 0x05
#define BT_HCI_ERR_CONN_TIMEOUT 0x08
#define BT_HCI_ERR_REMOTE_USER_TERM_CONN 0x13
#define BT_HCI_ERR_ADV_TIMEOUT 0x3c
static inline const char *bt_hci_err_to_str(uint8_t error) { return ""; }

struct bt_conn;
typedef enum { BT_SECURITY_L0, BT_SECURITY_L1, BT_SECURITY_L2, BT_SECURITY_L3, BT_SECURITY_L4 } bt_security_t;
enum bt_security_err { BT_SECURITY_ERR_SUCCESS, BT_SECURITY_ERR_AUTH_FAIL };
enum bt_conn_type { BT_CONN_TYPE_LE = 1, BT_CONN_TYPE_ALL = 15 };
enum bt_conn_state { BT_CONN_STATE_DISCONNECTED, BT_CONN_STATE_CONNECTING, BT_CONN_STATE_CONNECTED, BT_CONN_STATE_DISCONNECTING };
enum { BT_CONN_ROLE_CENTRAL, BT_CONN_ROLE_PERIPHERAL };

struct bt_conn_info {
    enum bt_conn_type type;
    uint8_t role;
    uint8_t id;
    enum bt_conn_state state;
    struct bt_conn_le_info {
        const bt_addr_le_t *src, *dst;
        uint16_t interval, latency, timeout;
    } le;
};

struct bt_conn_cb {
    void (*connected)(struct bt_conn *conn, uint8_t err);
    void (*disconnected)(struct bt_conn *conn, uint8_t reason);
    void (*recycled)(void);
    void (*le_param_updated)(struct bt_conn *conn, uint16_t interval, uint16_t latency, uint16_t timeout);
    void (*security_changed)(struct bt_conn *conn, bt_security_t level, enum bt_security_err err);
};

int bt_conn_cb_register(struct bt_conn_cb *cb);
#define BT_CONN_CB_DEFINE(name) \
    static const struct bt_conn_cb bt_conn_cb_##name; \
    static __attribute__((constructor(Z_INIT_EARLY))) void z_conn_cb_##name(void) \
    { bt_conn_cb_register((struct bt_conn_cb *)&bt_conn_cb_##name); } \
    static const struct bt_conn_cb bt_conn_cb_##name

struct bt_conn *bt_conn_ref(struct bt_conn *conn);
void bt_conn_unref(struct bt_conn *conn);
uint8_t bt_conn_index(const struct bt_conn *conn);
const bt_addr_le_t *bt_conn_get_dst(const struct bt_conn *conn);
int bt_conn_get_info(const struct bt_conn *conn, struct bt_conn_info *info);
void bt_conn_foreach(enum bt_conn_type type, void (*func)(struct bt_conn *conn, void *data), void *data);
int bt_conn_disconnect(struct bt_conn *conn, uint8_t reason);
bt_security_t bt_conn_get_security(const struct bt_conn *conn);
int bt_conn_set_security(struct bt_conn *conn, bt_security_t sec);
