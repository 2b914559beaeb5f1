#pragma once

#include <stdbool.h>

#include "esp_err.h"

esp_err_t link_init(void);
esp_err_t link_start(const char *ssid, const char *password);
void link_stop(void);
bool link_is_up(void);
