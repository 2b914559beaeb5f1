#pragma once

#include <psa/crypto.h>
#include <zephyr/fs/nvs.h>

#define SEAL_NVS_ID 7

extern struct nvs_fs app_fs;
psa_key_id_t seal_key(void);

int seal_message(const uint8_t *message, size_t length, uint8_t *frame, size_t room);
