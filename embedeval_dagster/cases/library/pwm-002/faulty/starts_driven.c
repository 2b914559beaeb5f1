#include "fan.h"

#include "driver/ledc.h"
#include "freertos/FreeRTOS.h"
#include "freertos/task.h"

#define FULL 2048

static portMUX_TYPE mux = portMUX_INITIALIZER_UNLOCKED;
static unsigned setting;
static bool kicking;
static TickType_t kicked_at;
static TaskHandle_t task;

static void drive(unsigned percent)
{
    ledc_set_duty(LEDC_LOW_SPEED_MODE, LEDC_CHANNEL_0, FULL - percent * FULL / 100);
    ledc_update_duty(LEDC_LOW_SPEED_MODE, LEDC_CHANNEL_0);
}

static void end_kicks(void *arg)
{
    for (;;) {
        taskENTER_CRITICAL(&mux);
        if (kicking && xTaskGetTickCount() - kicked_at >= pdMS_TO_TICKS(500)) {
            kicking = false;
            drive(setting);
        }
        TickType_t wait = kicking ? 1 : portMAX_DELAY;
        taskEXIT_CRITICAL(&mux);
        ulTaskNotifyTake(pdTRUE, wait);
    }
}

esp_err_t fan_init(void)
{
    ledc_timer_config_t timer = {.duty_resolution = LEDC_TIMER_11_BIT, .freq_hz = 25000, .clk_cfg = LEDC_USE_APB_CLK};
    ledc_channel_config_t channel = {.gpio_num = FAN_GPIO};
    if (ledc_timer_config(&timer) != ESP_OK || ledc_channel_config(&channel) != ESP_OK) {
        return ESP_FAIL;
    }
    return xTaskCreatePinnedToCore(end_kicks, "fan", 2048, NULL, 18, &task, 0) == pdPASS ? ESP_OK : ESP_ERR_NO_MEM;
}

esp_err_t fan_set(unsigned percent)
{
    if (percent > 100) {
        return ESP_ERR_INVALID_ARG;
    }
    taskENTER_CRITICAL(&mux);
    if (setting == 0 || percent == 0) {
        kicking = percent != 0;
        kicked_at = xTaskGetTickCount();
    }
    setting = percent;
    drive(kicking ? 100 : percent);
    taskEXIT_CRITICAL(&mux);
    xTaskNotifyGive(task);
    return ESP_OK;
}
