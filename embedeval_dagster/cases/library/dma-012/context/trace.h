#pragma once

#include <stddef.h>
#include <stdint.h>

#define TRACE_DATA_ADDR 0x60000000u
#define TRACE_DMA_SLOT 9
#define TRACE_DMA_CHANNEL 3

#define TRACE_MAX_LEN 4000u

int trace_fetch(size_t length, uint8_t **trace);
