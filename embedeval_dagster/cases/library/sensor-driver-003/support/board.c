#include "accel.h"

const struct i2c_dt_spec accel_bus = {DEVICE_DT_GET(DT_NODELABEL(i2c0)), 0x68};
