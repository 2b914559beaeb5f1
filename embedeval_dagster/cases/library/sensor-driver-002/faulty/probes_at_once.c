#define DT_DRV_COMPAT acme_tq75

#include <zephyr/device.h>
#include <zephyr/drivers/i2c.h>
#include <zephyr/drivers/sensor.h>
#include <zephyr/logging/log.h>
#include <zephyr/sys/byteorder.h>

LOG_MODULE_REGISTER(tq75, CONFIG_SENSOR_LOG_LEVEL);

struct tq75_config {
    struct i2c_dt_spec bus;
};

struct tq75_data {
    int16_t sixteenths;
};

static int tq75_fetch(const struct device *dev, enum sensor_channel chan)
{
    const struct tq75_config *config = dev->config;
    struct tq75_data *data = dev->data;
    uint8_t raw[2];

    if (chan != SENSOR_CHAN_ALL && chan != SENSOR_CHAN_AMBIENT_TEMP)
        return -ENOTSUP;

    int err = i2c_burst_read_dt(&config->bus, 0x00, raw, sizeof raw);
    if (err)
        return err;
    if (sys_get_be16(raw) == 0x8000)
        return -ENODATA;
    data->sixteenths = (int16_t)sys_get_be16(raw) >> 4;
    return 0;
}

static int tq75_get(const struct device *dev, enum sensor_channel chan, struct sensor_value *val)
{
    const struct tq75_data *data = dev->data;

    if (chan != SENSOR_CHAN_AMBIENT_TEMP)
        return -ENOTSUP;
    val->val1 = data->sixteenths / 16;
    val->val2 = data->sixteenths % 16 * 62500;
    return 0;
}

static int tq75_init(const struct device *dev)
{
    const struct tq75_config *config = dev->config;
    uint8_t id;

    if (!i2c_is_ready_dt(&config->bus))
        return -ENODEV;
    if (i2c_reg_read_byte_dt(&config->bus, 0x0F, &id) || id != 0x75) {
        LOG_ERR("%s not found", dev->name);
        return -ENODEV;
    }
    return i2c_reg_write_byte_dt(&config->bus, 0x01, 0x01);
}

static DEVICE_API(sensor, tq75_api) = {.sample_fetch = tq75_fetch, .channel_get = tq75_get};

#define TQ75_DEFINE(inst) \
    static struct tq75_data tq75_data_##inst; \
    static const struct tq75_config tq75_config_##inst = {I2C_DT_SPEC_INST_GET(inst)}; \
    SENSOR_DEVICE_DT_INST_DEFINE(inst, tq75_init, NULL, &tq75_data_##inst, &tq75_config_##inst, \
                                 POST_KERNEL, CONFIG_SENSOR_INIT_PRIORITY, &tq75_api);

DT_INST_FOREACH_STATUS_OKAY(TQ75_DEFINE)
