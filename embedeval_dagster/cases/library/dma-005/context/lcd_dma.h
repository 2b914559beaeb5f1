#pragma once

#include <cmsis_core.h>
#include <stddef.h>

typedef struct {
    __IO uint32_t FLAGS; /* write 1 to clear */
    struct {
        __IO uint32_t CR;
        __IO uint32_t SRC;
        __IO uint32_t COUNT; /* 12 bits: 1 to 4095 */
    } CH[2];
} DMA_Type;

#define DMA ((DMA_Type *)0x40026000u)
#define DMA_FLAG_DONE(channel) (1u << (2 * (channel)))
#define DMA_FLAG_ERROR(channel) (2u << (2 * (channel)))
#define DMA_CR_EN (1u << 0)
#define DMA_CR_IE (1u << 1)
#define DMA_CH1_IRQn 12

#define CLOCK_ENABLE (*(__IO uint32_t *)0x40023000u)
#define CLOCK_ENABLE_DMA (1u << 4)

void lcd_dma_init(void);
int lcd_send(const uint16_t *pixels, size_t count);
void lcd_cancel(void);
void lcd_pause(void);
void lcd_resume(void);
void DMA_CH1_IRQHandler(void);

/* Provided by the application. */
void lcd_done(int result);
