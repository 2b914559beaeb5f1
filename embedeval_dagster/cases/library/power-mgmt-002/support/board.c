#include "ranging.h"

Z_BOARD_DEVICE(uwb)
const struct device *const uwb_dev = DEVICE_DT_GET(DT_NODELABEL(uwb));
