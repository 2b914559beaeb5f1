#include "rs485.h"

static uint8_t queue[128];
static unsigned first, count;

bool rs485_write(const uint8_t *message, size_t len)
{
    uint32_t mask = __get_PRIMASK();
    __disable_irq();
    bool fits = len <= sizeof queue - count;
    if (fits && len) {
        while (len--)
            queue[(first + count++) % sizeof queue] = *message++;
        UART->CR = (UART->CR & ~UART_CR_RE) | UART_CR_TCIE;
        rs485_drive(true);
    }
    __set_PRIMASK(mask);
    return fits;
}

void UART_TX_IRQHandler(void)
{
    __disable_irq();
    if (count) {
        UART->TDR = queue[first++ % sizeof queue];
        count--;
    } else {
        rs485_drive(false);
        UART->CR = (UART->CR & ~UART_CR_TCIE) | UART_CR_RE;
    }
    __enable_irq();
}
