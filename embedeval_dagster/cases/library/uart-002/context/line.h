#pragma once

#include <stdint.h>

typedef struct {
    volatile uint32_t CTRL;
    volatile uint32_t STATUS;
    volatile uint32_t DATA;
} UART_Type;

#define UART ((UART_Type *)0x40004400u)
#define UART_CTRL_RXIE (1u << 0)
#define UART_STATUS_RXNE (1u << 0)    /* read-only */
#define UART_STATUS_OVERRUN (1u << 1) /* write 1 to clear */

#define LINE_MAX_LENGTH 32
#define LINE_BACKLOG 3

int line_init(void);
int line_read(char line[LINE_MAX_LENGTH + 1], uint32_t timeout_ms);
void UART_IRQHandler(void);
