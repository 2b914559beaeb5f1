#include <errno.h>

#include "FreeRTOS.h"
#include "semphr.h"
#include "spi_bus.h"

static SemaphoreHandle_t bus;
static QueueHandle_t outcome;

int spi_bus_init(void)
{
    bus = xSemaphoreCreateMutex();
    outcome = xQueueCreate(1, sizeof(int));
    return bus && outcome ? 0 : -ENOMEM;
}

void spi_hw_done(int status)
{
    BaseType_t woken = pdFALSE;

    xQueueSendFromISR(outcome, &status, &woken);
    portYIELD_FROM_ISR(woken);
}

static int phase(const uint8_t *tx, uint8_t *rx, size_t length)
{
    int status = spi_hw_start(tx, rx, length);

    if (status == 0 && !xQueueReceive(outcome, &status, pdMS_TO_TICKS(10) + 1)) {
        spi_hw_abort();
        xQueueReset(outcome);
        status = -ETIMEDOUT;
    }
    return status;
}

int spi_write_read(const struct spi_device *device, const uint8_t *tx, size_t tx_length,
                   uint8_t *rx, size_t rx_length)
{
    xSemaphoreTake(bus, portMAX_DELAY);
    spi_hw_configure(device->mode, device->hz);
    gpio_write(device->cs_pin, false);
    int status = phase(tx, NULL, tx_length);
    if (status == 0 && rx_length)
        status = phase(NULL, rx, rx_length);
    gpio_write(device->cs_pin, true);
    xSemaphoreGive(bus);
    return status;
}
