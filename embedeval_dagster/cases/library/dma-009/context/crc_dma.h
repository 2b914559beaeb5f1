#pragma once

#include <stddef.h>
#include <stdint.h>

#define CRC_DATA_ADDR 0x40023000u
#define CRC_DMA_SLOT 7

struct fragment {
    const uint8_t *data;
    size_t length;
};

int crc_fragments(const struct fragment *fragments, size_t count, uint32_t *crc);

/* Provided by the board. */
void crc_engine_load(uint32_t state);
uint32_t crc_engine_result(void);
