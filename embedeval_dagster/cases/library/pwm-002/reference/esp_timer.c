#include "fan.h"

#include "driver/ledc.h"
#include "esp_check.h"
#include "esp_timer.h"
#include "freertos/FreeRTOS.h"
#include "freertos/semphr.h"

static const char *TAG = "fan";
static SemaphoreHandle_t lock;
static esp_timer_handle_t kick;
static unsigned setting;

static esp_err_t apply(void)
{
    unsigned percent = esp_timer_is_active(kick) ? 100 : setting;
    ESP_RETURN_ON_ERROR(ledc_set_duty(LEDC_LOW_SPEED_MODE, LEDC_CHANNEL_0, percent * 1024 / 100), TAG, "duty");
    return ledc_update_duty(LEDC_LOW_SPEED_MODE, LEDC_CHANNEL_0);
}

static void kick_over(void *arg)
{
    xSemaphoreTake(lock, portMAX_DELAY);
    apply();
    xSemaphoreGive(lock);
}

esp_err_t fan_init(void)
{
    ledc_timer_config_t timer = {.duty_resolution = LEDC_TIMER_10_BIT, .freq_hz = 25000, .clk_cfg = LEDC_AUTO_CLK};
    ledc_channel_config_t channel = {.gpio_num = FAN_GPIO, .channel = LEDC_CHANNEL_0, .flags.output_invert = 1};
    esp_timer_create_args_t args = {.callback = kick_over, .name = "kick"};
    lock = xSemaphoreCreateMutex();
    ESP_RETURN_ON_FALSE(lock, ESP_ERR_NO_MEM, TAG, "lock");
    ESP_RETURN_ON_ERROR(ledc_timer_config(&timer), TAG, "timer");
    ESP_RETURN_ON_ERROR(ledc_channel_config(&channel), TAG, "channel");
    return esp_timer_create(&args, &kick);
}

esp_err_t fan_set(unsigned percent)
{
    ESP_RETURN_ON_FALSE(percent <= 100, ESP_ERR_INVALID_ARG, TAG, "%u is too much", percent);
    xSemaphoreTake(lock, portMAX_DELAY);
    if (percent == 0) {
        esp_timer_stop(kick);
    } else if (setting == 0) {
        esp_timer_start_once(kick, 500000);
    }
    setting = percent;
    esp_err_t err = apply();
    xSemaphoreGive(lock);
    return err;
}
