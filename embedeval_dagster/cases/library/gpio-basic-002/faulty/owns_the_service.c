#include "sonar.h"

#include "esp_check.h"
#include "esp_rom_sys.h"
#include "esp_timer.h"
#include "freertos/FreeRTOS.h"
#include "freertos/semphr.h"

static const char *TAG = "sonar";
static SemaphoreHandle_t ended;
static volatile bool high, rose;
static volatile uint32_t rose_at, width_us;

/* A spike reaches at most one of the three samples. */
static bool IRAM_ATTR vote(void)
{
    int ones = gpio_get_level(SONAR_ECHO);
    for (int i = 0; i < 2; i++) {
        esp_rom_delay_us(10);
        ones += gpio_get_level(SONAR_ECHO);
    }
    return ones >= 2;
}

static void IRAM_ATTR on_edge(void *arg)
{
    uint32_t now = esp_timer_get_time();
    if (vote() == high) {
        return;
    }
    high = !high;
    if (high) {
        rose_at = now;
        rose = true;
    } else if (rose) {
        BaseType_t woken = pdFALSE;
        width_us = now - rose_at;
        xSemaphoreGiveFromISR(ended, &woken);
        if (woken) {
            portYIELD_FROM_ISR();
        }
    }
}

esp_err_t sonar_init(void)
{
    ended = xSemaphoreCreateBinary();
    ESP_RETURN_ON_FALSE(ended, ESP_ERR_NO_MEM, TAG, "semaphore");
    gpio_config_t trigger = {.pin_bit_mask = BIT64(SONAR_TRIGGER), .mode = GPIO_MODE_OUTPUT};
    gpio_config_t echo = {.pin_bit_mask = BIT64(SONAR_ECHO), .mode = GPIO_MODE_INPUT, .intr_type = GPIO_INTR_ANYEDGE};
    gpio_set_level(SONAR_TRIGGER, 0);
    ESP_RETURN_ON_ERROR(gpio_config(&trigger), TAG, "trigger");
    ESP_RETURN_ON_ERROR(gpio_config(&echo), TAG, "echo");
    high = vote();
    esp_err_t err = gpio_install_isr_service(0);
    if (err != ESP_OK) {
        return err;
    }
    return gpio_isr_handler_add(SONAR_ECHO, on_edge, NULL);
}

esp_err_t sonar_measure(uint32_t *distance_mm)
{
    for (int waited = 0; high; waited++) {
        if (waited > pdMS_TO_TICKS(220)) {
            return ESP_ERR_TIMEOUT;
        }
        vTaskDelay(1);
    }
    rose = false;
    xSemaphoreTake(ended, 0);

    gpio_set_level(SONAR_TRIGGER, 1);
    esp_rom_delay_us(12);
    gpio_set_level(SONAR_TRIGGER, 0);
    if (!xSemaphoreTake(ended, pdMS_TO_TICKS(40))) {
        return rose ? ESP_ERR_NOT_FOUND : ESP_ERR_TIMEOUT;
    }
    uint32_t mm = width_us * 343 / 2000;
    if (mm > 4000) {
        return ESP_ERR_NOT_FOUND;
    }
    *distance_mm = mm;
    return ESP_OK;
}
