#pragma once

#include <stdint.h>

#define MIC_BLOCK 40 /* samples */
#define MIC_BACKLOG 4

int mic_start(void);
int mic_read(int16_t samples[MIC_BLOCK], uint32_t *lost, uint32_t timeout_ms);
void MIC_IRQHandler(void);

#define MIC_HALF 0x1u
#define MIC_FULL 0x2u

/* Provided. None of them blocks. */
void mic_dma_start(int16_t buffer[2 * MIC_BLOCK]); /* also enables the interrupt */
uint32_t mic_dma_take_flags(void);                 /* reads and clears the flags */
uint32_t mic_dma_position(void);                   /* the index of the next sample written */
uint32_t uptime_us(void);                          /* a hardware counter on the CPU's crystal */
