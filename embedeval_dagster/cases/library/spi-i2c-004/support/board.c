#include "pmic.h"

const struct i2c_dt_spec pmic_bus = {DEVICE_DT_GET(DT_NODELABEL(i2c0)), 0x58};
