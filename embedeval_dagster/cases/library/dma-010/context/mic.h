#pragma once

#include <stdint.h>

#define MIC_DATA_ADDR 0x40015000u
#define MIC_DMA_SLOT 3
#define MIC_DMA_CHANNEL 1

#define MIC_BLOCKS 4
#define MIC_BLOCK_SAMPLES 100

int mic_start(void);
void mic_stop(void);
int16_t *mic_get(int timeout_ms);
void mic_put(int16_t *block);
