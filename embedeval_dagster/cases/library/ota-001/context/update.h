#pragma once

#include <stddef.h>
#include <stdint.h>

#include "esp_err.h"

esp_err_t update_begin(uint32_t id, uint32_t size, uint32_t *offset);
esp_err_t update_chunk(uint32_t offset, const uint8_t *data, size_t length);
esp_err_t update_finish(void);
