#include "sht4x.h"

#include <sys/param.h>

#include "esp_check.h"
#include "freertos/FreeRTOS.h"

static i2c_master_dev_handle_t device;
static SemaphoreHandle_t lock;

static int32_t checked_word(const uint8_t *bytes)
{
    uint32_t rest = (bytes[0] ^ 0xFF) << 16 | bytes[1] << 8 | bytes[2];
    for (int shift = 15; shift >= 0; shift--) {
        if (rest >> (shift + 8)) {
            rest ^= 0x131u << shift;
        }
    }
    return rest ? -1 : bytes[0] << 8 | bytes[1];
}

esp_err_t sht4x_init(i2c_master_bus_handle_t bus)
{
    lock = xSemaphoreCreateMutex();
    ESP_RETURN_ON_FALSE(lock, ESP_ERR_NO_MEM, "sht4x", "lock");
    return i2c_master_bus_add_device(bus, &(i2c_device_config_t){.device_address = 0x44, .scl_speed_hz = 100000}, &device);
}

static esp_err_t measure(uint8_t *data)
{
    ESP_RETURN_ON_ERROR(i2c_master_transmit(device, (uint8_t[]){0xFD}, 1, 30), "sht4x", "command");
    esp_err_t err = ESP_FAIL;
    for (int tries = 0; tries < 3 && err != ESP_OK; tries++) {
        vTaskDelay(1);
        err = i2c_master_receive(device, data, 6, 30);
    }
    return err;
}

esp_err_t sht4x_read(sht4x_reading_t *out)
{
    uint8_t data[6];
    ESP_RETURN_ON_FALSE(xSemaphoreTake(lock, pdMS_TO_TICKS(200)), ESP_ERR_TIMEOUT, "sht4x", "busy");
    esp_err_t err = measure(data);
    xSemaphoreGive(lock);
    ESP_RETURN_ON_ERROR(err, "sht4x", "no result");
    int32_t temperature = checked_word(data), humidity = checked_word(data + 3);
    ESP_RETURN_ON_FALSE(temperature >= 0 && humidity >= 0, ESP_ERR_INVALID_CRC, "sht4x", "CRC");
    out->millidegrees = (21875 * temperature >> 13) - 45000;
    out->millipercent = MAX(0, MIN(100000, (15625 * humidity >> 13) - 6000));
    return ESP_OK;
}
