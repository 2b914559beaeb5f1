#pragma once

#include <zephyr/device.h>

#define I2C_MSG_WRITE 0U
#define I2C_MSG_READ (1U << 0)
#define I2C_MSG_RW_MASK (1U << 0)
#define I2C_MSG_STOP (1U << 1)
#define I2C_MSG_RESTART (1U << 2)

struct i2c_msg {
    uint8_t *buf;
    uint32_t len;
    uint8_t flags;
};

struct i2c_dt_spec {
    const struct device *bus;
    uint16_t addr;
};

#define I2C_DT_SPEC_GET(node) {.bus = DEVICE_DT_GET(DT_BUS(node)), .addr = DT_REG_ADDR(node)}
#define I2C_DT_SPEC_INST_GET(inst) I2C_DT_SPEC_GET(DT_DRV_INST(inst))

int i2c_transfer(const struct device *dev, struct i2c_msg *msgs, uint8_t num_msgs, uint16_t addr);
int i2c_recover_bus(const struct device *dev);
int i2c_write(const struct device *dev, const uint8_t *buf, uint32_t num_bytes, uint16_t addr);
int i2c_read(const struct device *dev, uint8_t *buf, uint32_t num_bytes, uint16_t addr);
int i2c_write_read(const struct device *dev, uint16_t addr, const void *write_buf, size_t num_write, void *read_buf, size_t num_read);
int i2c_burst_read(const struct device *dev, uint16_t addr, uint8_t start, uint8_t *buf, uint32_t num_bytes);
int i2c_burst_write(const struct device *dev, uint16_t addr, uint8_t start, const uint8_t *buf, uint32_t num_bytes);
int i2c_reg_read_byte(const struct device *dev, uint16_t addr, uint8_t reg, uint8_t *value);
int i2c_reg_write_byte(const struct device *dev, uint16_t addr, uint8_t reg, uint8_t value);
int i2c_reg_update_byte(const struct device *dev, uint16_t addr, uint8_t reg, uint8_t mask, uint8_t value);

static inline bool i2c_is_ready_dt(const struct i2c_dt_spec *s) { return device_is_ready(s->bus); }
static inline int i2c_transfer_dt(const struct i2c_dt_spec *s, struct i2c_msg *msgs, uint8_t n) { return i2c_transfer(s->bus, msgs, n, s->addr); }
static inline int i2c_write_dt(const struct i2c_dt_spec *s, const uint8_t *buf, uint32_t n) { return i2c_write(s->bus, buf, n, s->addr); }
static inline int i2c_read_dt(const struct i2c_dt_spec *s, uint8_t *buf, uint32_t n) { return i2c_read(s->bus, buf, n, s->addr); }
static inline int i2c_write_read_dt(const struct i2c_dt_spec *s, const void *out, size_t n_out, void *in, size_t n_in) { return i2c_write_read(s->bus, s->addr, out, n_out, in, n_in); }
static inline int i2c_burst_read_dt(const struct i2c_dt_spec *s, uint8_t start, uint8_t *buf, uint32_t n) { return i2c_burst_read(s->bus, s->addr, start, buf, n); }
static inline int i2c_burst_write_dt(const struct i2c_dt_spec *s, uint8_t start, const uint8_t *buf, uint32_t n) { return i2c_burst_write(s->bus, s->addr, start, buf, n); }
static inline int i2c_reg_read_byte_dt(const struct i2c_dt_spec *s, uint8_t reg, uint8_t *value) { return i2c_reg_read_byte(s->bus, s->addr, reg, value); }
static inline int i2c_reg_write_byte_dt(const struct i2c_dt_spec *s, uint8_t reg, uint8_t value) { return i2c_reg_write_byte(s->bus, s->addr, reg, value); }
static inline int i2c_reg_update_byte_dt(const struct i2c_dt_spec *s, uint8_t reg, uint8_t mask, uint8_t value) { return i2c_reg_update_byte(s->bus, s->addr, reg, mask, value); }
