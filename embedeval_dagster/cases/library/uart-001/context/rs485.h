#pragma once

#include <cmsis_core.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    __IO uint32_t CR;
    __I uint32_t SR;
    __O uint32_t TDR;
} UART_Type;

#define UART ((UART_Type *)0x40004400u)
#define UART_CR_RE (1u << 2)
#define UART_CR_TCIE (1u << 6)
#define UART_CR_TXEIE (1u << 7)
#define UART_SR_TC (1u << 6)
#define UART_SR_TXE (1u << 7)
#define UART_TX_IRQn 5

#define RS485_QUEUE 64u

/* Provided by the board. It takes effect at once, and may be called from any context. */
void rs485_drive(bool on);

bool rs485_write(const uint8_t *message, size_t len);
void UART_TX_IRQHandler(void);
