#define DT_DRV_COMPAT acme_tq75

#include <zephyr/drivers/i2c.h>
#include <zephyr/drivers/sensor.h>

static int read_register(const struct device *dev, uint8_t reg, uint8_t *bytes, size_t count)
{
    return i2c_write_read_dt(dev->config, &reg, 1, bytes, count);
}

static int fetch(const struct device *dev, enum sensor_channel chan)
{
    uint8_t raw[2];

    if (chan != SENSOR_CHAN_ALL && chan != SENSOR_CHAN_AMBIENT_TEMP)
        return -ENOTSUP;

    int err = read_register(dev, 0x00, raw, 2);
    if (err)
        return err;
    if (raw[0] == 0x80 && raw[1] == 0)
        return -ENODATA;
    return sensor_value_from_micro(dev->data, (int8_t)raw[0] * 1000000 + (raw[1] >> 4) * 62500);
}

static int get(const struct device *dev, enum sensor_channel chan, struct sensor_value *val)
{
    if (chan != SENSOR_CHAN_AMBIENT_TEMP)
        return -ENOTSUP;
    *val = *(struct sensor_value *)dev->data;
    return 0;
}

static int init(const struct device *dev)
{
    const struct i2c_dt_spec *bus = dev->config;
    uint8_t id, run[] = {0x01, 0x01};

    if (!device_is_ready(bus->bus))
        return -ENODEV;
    for (int tries = 0; read_register(dev, 0x0F, &id, 1); tries++) {
        if (tries == 10)
            return -EIO;
        k_sleep(K_MSEC(1));
    }
    return id == 0x75 ? i2c_write_dt(bus, run, sizeof run) : -ENODEV;
}

static const struct sensor_driver_api api = {.sample_fetch = fetch, .channel_get = get};

#define INSTANCE(n) \
    static struct sensor_value sample##n; \
    static const struct i2c_dt_spec bus##n = I2C_DT_SPEC_GET(DT_DRV_INST(n)); \
    DEVICE_DT_INST_DEFINE(n, init, NULL, &sample##n, &bus##n, POST_KERNEL, 90, &api);

DT_INST_FOREACH_STATUS_OKAY(INSTANCE)
