#pragma once

#include <stdbool.h>
#include <zephyr/types.h>

#define CRC8_CCITT_INITIAL_VALUE 0xFF
#define CRC8_ROHC_INITIAL_VALUE 0xFF

uint8_t crc7_be(uint8_t seed, const uint8_t *data, size_t length);
uint8_t crc8(const uint8_t *data, size_t length, uint8_t polynomial, uint8_t seed, bool reversed);
uint8_t crc8_ccitt(uint8_t seed, const void *data, size_t length);
uint8_t crc8_rohc(uint8_t seed, const void *data, size_t length);
uint16_t crc16(uint16_t polynomial, uint16_t seed, const uint8_t *data, size_t length);
uint16_t crc16_reflect(uint16_t polynomial, uint16_t seed, const uint8_t *data, size_t length);
uint16_t crc16_ccitt(uint16_t seed, const uint8_t *data, size_t length);
uint16_t crc16_itu_t(uint16_t seed, const uint8_t *data, size_t length);
uint16_t crc16_ansi(const uint8_t *data, size_t length);
uint32_t crc32_ieee(const uint8_t *data, size_t length);
uint32_t crc32_ieee_update(uint32_t crc, const uint8_t *data, size_t length);
uint32_t crc32_c(uint32_t crc, const uint8_t *data, size_t length, bool first, bool last);
