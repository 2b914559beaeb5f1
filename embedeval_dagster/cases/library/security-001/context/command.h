#pragma once

#include <psa/crypto.h>
#include <zephyr/fs/nvs.h>

#define COMMAND_NVS_ID 5

extern struct nvs_fs app_fs;
psa_key_id_t command_key(void);
void command_execute(const uint8_t *payload, size_t length);

void command_init(void);
int command_receive(const uint8_t *frame, size_t length);
