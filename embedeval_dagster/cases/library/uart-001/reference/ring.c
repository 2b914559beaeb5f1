#include "rs485.h"

static volatile uint8_t queue[RS485_QUEUE];
static volatile uint32_t head, tail;

static void change_control(uint32_t clear, uint32_t set)
{
    uint32_t mask = __get_PRIMASK();
    __disable_irq();
    UART->CR = (UART->CR & ~clear) | set;
    __set_PRIMASK(mask);
}

bool rs485_write(const uint8_t *message, size_t len)
{
    if (len > RS485_QUEUE - (head - tail))
        return false;
    for (size_t i = 0; i < len; i++)
        queue[(head + i) % RS485_QUEUE] = message[i];
    head += len;
    if (len)
        change_control(0, UART_CR_TXEIE);
    return true;
}

void UART_TX_IRQHandler(void)
{
    if (head != tail) {
        change_control(UART_CR_RE | UART_CR_TCIE, UART_CR_TXEIE);
        rs485_drive(true);
        if (UART->SR & UART_SR_TXE)
            UART->TDR = queue[tail++ % RS485_QUEUE];
    } else if (UART->SR & UART_SR_TC) {
        rs485_drive(false);
        change_control(UART_CR_TXEIE | UART_CR_TCIE, UART_CR_RE);
    } else {
        change_control(UART_CR_TXEIE, UART_CR_TCIE);
    }
}
