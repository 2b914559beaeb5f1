#include <errno.h>

#include "FreeRTOS.h"
#include "can_rx.h"
#include "task.h"

static TaskHandle_t receiver;
static volatile uint32_t overflows;

static int drain(void)
{
    struct can_frame frame;
    uint8_t flags;

    for (;;) {
        if (canc_read_status(&flags))
            return -EIO;
        if (!(flags & (CANC_RX | CANC_OVERFLOW)))
            return 0;
        if (flags & CANC_RX) {
            if (canc_pop_frame(&frame))
                return -EIO;
            can_deliver(&frame);
        }
        if (flags & CANC_OVERFLOW) {
            if (canc_clear_overflow())
                return -EIO;
            overflows++;
        }
    }
}

static void receive(void *unused)
{
    can_int_enable();
    for (;;) {
        while (drain())
            vTaskDelay(1);
        vTaskSuspend(NULL);
    }
}

int can_rx_start(void)
{
    return xTaskCreate(receive, "can", 256, NULL, 5, &receiver) == pdPASS ? 0 : -ENOMEM;
}

uint32_t can_rx_overflows(void)
{
    return overflows;
}

void CAN_INT_IRQHandler(void)
{
    BaseType_t woken = pdFALSE;

    can_int_ack();
    woken = xTaskResumeFromISR(receiver);
    portYIELD_FROM_ISR(woken);
}
