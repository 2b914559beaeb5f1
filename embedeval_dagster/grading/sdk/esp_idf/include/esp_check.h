#pragma once

#include <esp_log.h>

#define ESP_RETURN_ON_FALSE(holds, code, ...) do { if (!(holds)) { ESP_LOGE(__VA_ARGS__); return code; } } while (0)
#define ESP_RETURN_VOID_ON_FALSE(holds, ...) ESP_RETURN_ON_FALSE(holds, , __VA_ARGS__)
#define ESP_GOTO_ON_FALSE(holds, code, label, ...) do { if (!(holds)) { ESP_LOGE(__VA_ARGS__); ret = code; goto label; } } while (0)
#define ESP_RETURN_ON_ERROR(call, ...) do { esp_err_t err_rc_ = (call); ESP_RETURN_ON_FALSE(err_rc_ == ESP_OK, err_rc_, __VA_ARGS__); } while (0)
#define ESP_RETURN_VOID_ON_ERROR(call, ...) ESP_RETURN_VOID_ON_FALSE((call) == ESP_OK, __VA_ARGS__)
#define ESP_GOTO_ON_ERROR(call, label, ...) do { esp_err_t err_rc_ = (call); ESP_GOTO_ON_FALSE(err_rc_ == ESP_OK, err_rc_, label, __VA_ARGS__); } while (0)
