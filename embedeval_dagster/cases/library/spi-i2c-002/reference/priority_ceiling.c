#include <errno.h>

#include "FreeRTOS.h"
#include "semphr.h"
#include "spi_bus.h"

#define SLOT 1
#define CEILING (configMAX_PRIORITIES - 1)

static SemaphoreHandle_t bus;
static TaskHandle_t volatile owner;

int spi_bus_init(void)
{
    static StaticSemaphore_t storage;

    bus = xSemaphoreCreateMutexStatic(&storage);
    return 0;
}

void spi_hw_done(int status)
{
    BaseType_t woken = pdFALSE;

    xTaskNotifyIndexedFromISR(owner, SLOT, status, eSetValueWithOverwrite, &woken);
    portYIELD_FROM_ISR(woken);
}

int spi_write_read(const struct spi_device *device, const uint8_t *tx, size_t tx_length,
                   uint8_t *rx, size_t rx_length)
{
    UBaseType_t priority = uxTaskBasePriorityGet(NULL);
    int status = 0;

    xSemaphoreTake(bus, portMAX_DELAY);
    vTaskPrioritySet(NULL, CEILING);
    owner = xTaskGetCurrentTaskHandle();
    spi_hw_configure(device->mode, device->hz);
    gpio_write(device->cs_pin, false);
    for (int phase = 0; status == 0 && phase < (rx_length ? 2 : 1); phase++) {
        uint32_t value;

        xTaskNotifyStateClearIndexed(NULL, SLOT);
        status = phase ? spi_hw_start(NULL, rx, rx_length) : spi_hw_start(tx, NULL, tx_length);
        if (status == 0)
            status = xTaskNotifyWaitIndexed(SLOT, 0, 0, &value, pdMS_TO_TICKS(11)) ? (int)value
                                                                                   : -ETIMEDOUT;
    }
    spi_hw_abort();
    gpio_write(device->cs_pin, true);
    xSemaphoreGive(bus);
    vTaskPrioritySet(NULL, priority);
    return status;
}
