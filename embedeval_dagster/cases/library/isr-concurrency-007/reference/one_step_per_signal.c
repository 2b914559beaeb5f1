#include "FreeRTOS.h"
#include "can_rx.h"
#include "semphr.h"

static SemaphoreHandle_t attention;
static volatile uint32_t overflows;

static void receive(void *unused)
{
    for (;;) {
        struct can_frame frame;
        uint8_t flags;

        xSemaphoreTake(attention, portMAX_DELAY);
        if (canc_read_status(&flags) == 0) {
            if (flags == 0)
                continue;
            if (flags & CANC_OVERFLOW && canc_clear_overflow() == 0)
                overflows++;
            if (flags & CANC_RX && canc_pop_frame(&frame) == 0)
                can_deliver(&frame);
        }
        xSemaphoreGive(attention);
    }
}

int can_rx_start(void)
{
    attention = xSemaphoreCreateCounting(1, 1);
    configASSERT(attention);
    can_int_enable();
    return xTaskCreate(receive, "can", 200, NULL, 5, NULL) == pdPASS ? 0 : -1;
}

uint32_t can_rx_overflows(void)
{
    return overflows;
}

void CAN_INT_IRQHandler(void)
{
    BaseType_t woken = pdFALSE;

    can_int_ack();
    xSemaphoreGiveFromISR(attention, &woken);
    portYIELD_FROM_ISR(woken);
}
