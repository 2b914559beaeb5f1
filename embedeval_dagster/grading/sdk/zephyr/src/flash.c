#include <zephyr/drivers/flash.h>
#include <zephyr/fs/nvs.h>

Z_BOARD_DEVICE(flash0)

/* The file system that a case's header declares, already mounted. */
__weak struct nvs_fs app_fs = {.sector_size = 4096, .sector_count = 3, .ready = true};
