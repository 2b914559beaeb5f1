#pragma once

#include <stdlib.h>
#include <zephyr/device.h>

#define SENSOR_G 9806650LL
#define SENSOR_PI 3141592LL
#define SENSOR_DEVICE_DT_DEFINE(...) DEVICE_DT_DEFINE(__VA_ARGS__);
#define SENSOR_DEVICE_DT_INST_DEFINE(...) DEVICE_DT_INST_DEFINE(__VA_ARGS__);

struct sensor_value {
    int32_t val1;
    int32_t val2;
};

enum sensor_channel {
    SENSOR_CHAN_ACCEL_X, SENSOR_CHAN_ACCEL_Y, SENSOR_CHAN_ACCEL_Z, SENSOR_CHAN_ACCEL_XYZ,
    SENSOR_CHAN_GYRO_X, SENSOR_CHAN_GYRO_Y, SENSOR_CHAN_GYRO_Z, SENSOR_CHAN_GYRO_XYZ,
    SENSOR_CHAN_MAGN_X, SENSOR_CHAN_MAGN_Y, SENSOR_CHAN_MAGN_Z, SENSOR_CHAN_MAGN_XYZ,
    SENSOR_CHAN_DIE_TEMP, SENSOR_CHAN_AMBIENT_TEMP, SENSOR_CHAN_PRESS, SENSOR_CHAN_PROX,
    SENSOR_CHAN_HUMIDITY, SENSOR_CHAN_LIGHT, SENSOR_CHAN_ALL = 63, SENSOR_CHAN_PRIV_START,
};

enum sensor_attribute {
    SENSOR_ATTR_SAMPLING_FREQUENCY, SENSOR_ATTR_LOWER_THRESH, SENSOR_ATTR_UPPER_THRESH,
    SENSOR_ATTR_SLOPE_TH, SENSOR_ATTR_SLOPE_DUR, SENSOR_ATTR_HYSTERESIS, SENSOR_ATTR_OVERSAMPLING,
    SENSOR_ATTR_FULL_SCALE, SENSOR_ATTR_OFFSET,
};

enum sensor_trigger_type { SENSOR_TRIG_TIMER, SENSOR_TRIG_DATA_READY, SENSOR_TRIG_DELTA, SENSOR_TRIG_NEAR_FAR, SENSOR_TRIG_THRESHOLD };

struct sensor_trigger {
    enum sensor_trigger_type type;
    enum sensor_channel chan;
};

typedef void (*sensor_trigger_handler_t)(const struct device *dev, const struct sensor_trigger *trigger);

struct sensor_driver_api {
    int (*attr_set)(const struct device *, enum sensor_channel, enum sensor_attribute, const struct sensor_value *);
    int (*attr_get)(const struct device *, enum sensor_channel, enum sensor_attribute, struct sensor_value *);
    int (*trigger_set)(const struct device *, const struct sensor_trigger *, sensor_trigger_handler_t);
    int (*sample_fetch)(const struct device *, enum sensor_channel);
    int (*channel_get)(const struct device *, enum sensor_channel, struct sensor_value *);
};

#define Z_SENSOR_API(dev) ((const struct sensor_driver_api *)(dev)->api)
static inline int sensor_sample_fetch_chan(const struct device *dev, enum sensor_channel chan) { return Z_SENSOR_API(dev)->sample_fetch(dev, chan); }
static inline int sensor_sample_fetch(const struct device *dev) { return sensor_sample_fetch_chan(dev, SENSOR_CHAN_ALL); }
static inline int sensor_channel_get(const struct device *dev, enum sensor_channel chan, struct sensor_value *val) { return Z_SENSOR_API(dev)->channel_get(dev, chan, val); }

static inline int64_t sensor_value_to_micro(const struct sensor_value *val) { return val->val1 * 1000000LL + val->val2; }
static inline int64_t sensor_value_to_milli(const struct sensor_value *val) { return val->val1 * 1000LL + val->val2 / 1000; }
static inline double sensor_value_to_double(const struct sensor_value *val) { return val->val1 + val->val2 / 1e6; }
static inline float sensor_value_to_float(const struct sensor_value *val) { return sensor_value_to_double(val); }

static inline int sensor_value_from_micro(struct sensor_value *val, int64_t micro)
{
    int64_t whole = micro / 1000000;

    if (whole != (int32_t)whole)
        return -ERANGE;
    *val = (struct sensor_value){whole, micro % 1000000};
    return 0;
}

static inline int sensor_value_from_milli(struct sensor_value *val, int64_t milli) { return sensor_value_from_micro(val, milli * 1000); }
static inline int sensor_value_from_double(struct sensor_value *val, double inp) { return sensor_value_from_micro(val, inp * 1e6); }
static inline int sensor_value_from_float(struct sensor_value *val, float inp) { return sensor_value_from_double(val, inp); }
