#include <errno.h>
#include <stdbool.h>

#include "FreeRTOS.h"
#include "line.h"
#include "message_buffer.h"

#define RECORD (sizeof(size_t) + LINE_MAX_LENGTH + 1)

static MessageBufferHandle_t lines;

int line_init(void)
{
    static uint8_t bytes[LINE_BACKLOG * RECORD + 1];
    static StaticMessageBuffer_t storage;

    lines = xMessageBufferCreateStatic(sizeof bytes, bytes, &storage);
    UART->CTRL = UART_CTRL_RXIE;
    return 0;
}

void UART_IRQHandler(void)
{
    static char text[LINE_MAX_LENGTH + 1];
    static size_t length;
    static bool skipping;
    BaseType_t woken = pdFALSE;
    uint32_t status = UART->STATUS;

    if (status & UART_STATUS_RXNE) {
        char byte = UART->DATA;

        if (byte == '\n') {
            length -= length && text[length - 1] == '\r';
            text[length] = '\0';
            if (!skipping)
                xMessageBufferSendFromISR(lines, text, length + 1, &woken);
            length = 0;
            skipping = false;
        } else if (length < LINE_MAX_LENGTH) {
            text[length++] = byte;
        } else {
            length = 0;
            skipping = true;
        }
    }
    if (status & UART_STATUS_OVERRUN) {
        UART->STATUS = UART_STATUS_OVERRUN;
        skipping = true;
    }
    portYIELD_FROM_ISR(woken);
}

int line_read(char line[LINE_MAX_LENGTH + 1], uint32_t timeout_ms)
{
    int size = xMessageBufferReceive(lines, line, LINE_MAX_LENGTH + 1, pdMS_TO_TICKS(timeout_ms));

    return size ? size - 1 : -ETIMEDOUT;
}
