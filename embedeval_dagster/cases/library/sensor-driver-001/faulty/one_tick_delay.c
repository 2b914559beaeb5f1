#include "sht4x.h"

#include "freertos/FreeRTOS.h"
#include "freertos/semphr.h"
#include "freertos/task.h"

#define BUS_TIMEOUT_MS 50

static i2c_master_dev_handle_t device;
static SemaphoreHandle_t lock;

static bool intact(const uint8_t *word)
{
    uint8_t crc = 0xFF;
    for (int i = 0; i < 2; i++) {
        crc ^= word[i];
        for (int bit = 0; bit < 8; bit++) {
            crc = crc & 0x80 ? crc << 1 ^ 0x31 : crc << 1;
        }
    }
    return crc == word[2];
}

esp_err_t sht4x_init(i2c_master_bus_handle_t bus)
{
    static StaticSemaphore_t storage;
    i2c_device_config_t config = {.dev_addr_length = I2C_ADDR_BIT_LEN_7, .device_address = 0x44, .scl_speed_hz = 100000};
    lock = xSemaphoreCreateMutexStatic(&storage);
    return i2c_master_bus_add_device(bus, &config, &device);
}

esp_err_t sht4x_read(sht4x_reading_t *out)
{
    uint8_t command = 0xFD, data[6];
    xSemaphoreTake(lock, portMAX_DELAY);
    esp_err_t err = i2c_master_transmit(device, &command, 1, BUS_TIMEOUT_MS);
    if (err == ESP_OK) {
        vTaskDelay(pdMS_TO_TICKS(10));
        err = i2c_master_receive(device, data, sizeof data, BUS_TIMEOUT_MS);
    }
    xSemaphoreGive(lock);
    if (err != ESP_OK) {
        return err;
    }
    if (!intact(data) || !intact(data + 3)) {
        return ESP_ERR_INVALID_CRC;
    }
    int32_t humidity = 125000LL * (data[3] << 8 | data[4]) / 65535 - 6000;
    out->millidegrees = 175000LL * (data[0] << 8 | data[1]) / 65535 - 45000;
    out->millipercent = humidity < 0 ? 0 : humidity > 100000 ? 100000 : humidity;
    return ESP_OK;
}
