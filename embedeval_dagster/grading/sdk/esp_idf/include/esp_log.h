/* The macros of the real header are functions here, so that house rules can name them. */
#pragma once

#include <inttypes.h>
#include <stdarg.h>

#include <esp_system.h>

typedef enum { ESP_LOG_NONE, ESP_LOG_ERROR, ESP_LOG_WARN, ESP_LOG_INFO, ESP_LOG_DEBUG, ESP_LOG_VERBOSE } esp_log_level_t;

void esp_log_level_set(const char *tag, esp_log_level_t level);
void ESP_LOGE(const char *tag, const char *format, ...);
void ESP_LOGW(const char *tag, const char *format, ...);
void ESP_LOGI(const char *tag, const char *format, ...);
void ESP_LOGD(const char *tag, const char *format, ...);
void ESP_LOGV(const char *tag, const char *format, ...);
void ESP_EARLY_LOGE(const char *tag, const char *format, ...);
void ESP_EARLY_LOGW(const char *tag, const char *format, ...);
void ESP_EARLY_LOGI(const char *tag, const char *format, ...);
void ESP_EARLY_LOGD(const char *tag, const char *format, ...);
void ESP_EARLY_LOGV(const char *tag, const char *format, ...);
void ESP_DRAM_LOGE(const char *tag, const char *format, ...);
void ESP_DRAM_LOGW(const char *tag, const char *format, ...);
void ESP_DRAM_LOGI(const char *tag, const char *format, ...);
void ESP_DRAM_LOGD(const char *tag, const char *format, ...);
void ESP_DRAM_LOGV(const char *tag, const char *format, ...);
