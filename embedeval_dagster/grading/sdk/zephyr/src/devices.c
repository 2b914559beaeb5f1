#include <zephyr/device.h>

Z_BOARD_DEVICES(Z_BOARD_DEVICE)
