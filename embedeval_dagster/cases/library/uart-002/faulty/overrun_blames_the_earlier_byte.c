#include <errno.h>
#include <stdbool.h>
#include <string.h>

#include "FreeRTOS.h"
#include "line.h"
#include "queue.h"

struct line {
    uint8_t length;
    char text[LINE_MAX_LENGTH + 1];
};

static QueueHandle_t lines;
static struct line current;
static bool damaged;

int line_init(void)
{
    lines = xQueueCreate(LINE_BACKLOG, sizeof(struct line));
    if (!lines)
        return -ENOMEM;
    UART->CTRL |= UART_CTRL_RXIE;
    return 0;
}

static void accept(char byte, BaseType_t *woken)
{
    if (byte != '\n') {
        if (current.length < sizeof current.text)
            current.text[current.length++] = byte;
        else
            damaged = true;
        return;
    }
    if (current.length && current.text[current.length - 1] == '\r')
        current.length--;
    if (!damaged && current.length <= LINE_MAX_LENGTH)
        xQueueSendFromISR(lines, &current, woken);
    current.length = 0;
    damaged = false;
}

void UART_IRQHandler(void)
{
    BaseType_t woken = pdFALSE;

    if (UART->STATUS & UART_STATUS_OVERRUN) {
        UART->STATUS = UART_STATUS_OVERRUN;
        damaged = true;
    }
    if (UART->STATUS & UART_STATUS_RXNE)
        accept(UART->DATA, &woken);
    portYIELD_FROM_ISR(woken);
}

int line_read(char line[LINE_MAX_LENGTH + 1], uint32_t timeout_ms)
{
    struct line oldest;

    if (!xQueueReceive(lines, &oldest, pdMS_TO_TICKS(timeout_ms)))
        return -ETIMEDOUT;
    memcpy(line, oldest.text, oldest.length);
    line[oldest.length] = '\0';
    return oldest.length;
}
