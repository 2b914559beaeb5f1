#pragma once

#include <zephyr/kernel.h>

#define LOG_LEVEL_NONE 0
#define LOG_LEVEL_ERR 1
#define LOG_LEVEL_WRN 2
#define LOG_LEVEL_INF 3
#define LOG_LEVEL_DBG 4

/* As in Zephyr, a file that logs must name its module. */
#define LOG_MODULE_REGISTER(...) static const int __log_level __unused = LOG_LEVEL_DBG
#define LOG_MODULE_DECLARE(...) LOG_MODULE_REGISTER()
#define Z_LOG(function, ...)                                                                       \
    do {                                                                                           \
        (void)__log_level;                                                                         \
        (function)(__VA_ARGS__);                                                                   \
    } while (0)

void LOG_ERR(const char *format, ...);
void LOG_WRN(const char *format, ...);
void LOG_INF(const char *format, ...);
void LOG_DBG(const char *format, ...);
void LOG_HEXDUMP_ERR(const void *data, size_t length, const char *title);
void LOG_HEXDUMP_WRN(const void *data, size_t length, const char *title);
void LOG_HEXDUMP_INF(const void *data, size_t length, const char *title);
void LOG_HEXDUMP_DBG(const void *data, size_t length, const char *title);

#define LOG_ERR(...) Z_LOG(LOG_ERR, __VA_ARGS__)
#define LOG_WRN(...) Z_LOG(LOG_WRN, __VA_ARGS__)
#define LOG_INF(...) Z_LOG(LOG_INF, __VA_ARGS__)
#define LOG_DBG(...) Z_LOG(LOG_DBG, __VA_ARGS__)
#define LOG_HEXDUMP_ERR(...) Z_LOG(LOG_HEXDUMP_ERR, __VA_ARGS__)
#define LOG_HEXDUMP_WRN(...) Z_LOG(LOG_HEXDUMP_WRN, __VA_ARGS__)
#define LOG_HEXDUMP_INF(...) Z_LOG(LOG_HEXDUMP_INF, __VA_ARGS__)
#define LOG_HEXDUMP_DBG(...) Z_LOG(LOG_HEXDUMP_DBG, __VA_ARGS__)
#define LOG_ERR_RATELIMIT(...) LOG_ERR(__VA_ARGS__)
#define LOG_WRN_RATELIMIT(...) LOG_WRN(__VA_ARGS__)
#define LOG_INF_RATELIMIT(...) LOG_INF(__VA_ARGS__)
#define LOG_DBG_RATELIMIT(...) LOG_DBG(__VA_ARGS__)
#define LOG_WRN_ONCE(...) LOG_WRN(__VA_ARGS__)
#define LOG_PRINTK(...) printk(__VA_ARGS__)
#define LOG_RAW(...) printk(__VA_ARGS__)
