#pragma once

#include <stdint.h>

#include "esp_err.h"

typedef struct {
    char host[64];  /* NUL-terminated */
    char token[48]; /* NUL-terminated */
    uint16_t port;
} broker_t;

esp_err_t broker_load(broker_t *out);
esp_err_t broker_save(const broker_t *settings);
esp_err_t broker_forget(void);
