#pragma once

#include <stdbool.h>
#include <sys/types.h>

#define BOOT_SWAP_TYPE_NONE 1
#define BOOT_SWAP_TYPE_TEST 2
#define BOOT_SWAP_TYPE_PERM 3
#define BOOT_SWAP_TYPE_REVERT 4
#define BOOT_SWAP_TYPE_FAIL 5
#define BOOT_UPGRADE_TEST 0
#define BOOT_UPGRADE_PERMANENT 1
#define BOOT_MAX_ALIGN 8
#define BOOT_MAGIC_SZ 16

bool boot_is_img_confirmed(void);
int boot_write_img_confirmed(void);
int boot_write_img_confirmed_multi(int image_index);
int mcuboot_swap_type(void);
int mcuboot_swap_type_multi(int image_index);
int boot_request_upgrade(int permanent);
int boot_request_upgrade_multi(int image_index, int permanent);
int boot_erase_img_bank(uint8_t area_id);
ssize_t boot_get_area_trailer_status_offset(uint8_t area_id);
ssize_t boot_get_trailer_status_offset(size_t area_size);
