#include "sonar.h"

#include "esp_timer.h"
#include "freertos/FreeRTOS.h"
#include "rom/ets_sys.h"

#define STEADY_US 9

static portMUX_TYPE mux = portMUX_INITIALIZER_UNLOCKED;
static bool raw, steady;
static int64_t raw_since, changed_at[2];

static void settle(int64_t now)
{
    if (raw != steady && now - raw_since >= STEADY_US) {
        steady = raw;
        changed_at[steady] = raw_since;
    }
}

static void on_edge(void *arg)
{
    int64_t now = esp_timer_get_time();
    bool level = gpio_get_level(SONAR_ECHO);
    settle(now);
    if (level != raw) {
        raw = level;
        raw_since = now;
    }
}

static bool look(int64_t *rise, int64_t *fall)
{
    taskENTER_CRITICAL(&mux);
    settle(esp_timer_get_time());
    bool high = steady;
    *fall = changed_at[0];
    *rise = changed_at[1];
    taskEXIT_CRITICAL(&mux);
    return high;
}

esp_err_t sonar_init(void)
{
    gpio_reset_pin(SONAR_TRIGGER);
    gpio_reset_pin(SONAR_ECHO);
    gpio_set_direction(SONAR_TRIGGER, GPIO_MODE_OUTPUT);
    gpio_set_direction(SONAR_ECHO, GPIO_MODE_INPUT);
    gpio_set_intr_type(SONAR_ECHO, GPIO_INTR_ANYEDGE);
    raw = steady = gpio_get_level(SONAR_ECHO);
    gpio_install_isr_service(0);
    return gpio_isr_handler_add(SONAR_ECHO, on_edge, NULL);
}

esp_err_t sonar_measure(uint32_t *distance_mm)
{
    int64_t last_rise, rise, fall;
    for (int waited = 0; look(&last_rise, &fall); waited++) {
        if (waited > 22) {
            return ESP_ERR_TIMEOUT;
        }
        vTaskDelay(1);
    }
    gpio_set_level(SONAR_TRIGGER, 1);
    ets_delay_us(15);
    gpio_set_level(SONAR_TRIGGER, 0);
    vTaskDelay(4);
    bool high = look(&rise, &fall);
    if (rise == last_rise) {
        return ESP_ERR_TIMEOUT;
    }
    if (high || fall - rise > 23330) {
        return ESP_ERR_NOT_FOUND;
    }
    *distance_mm = (fall - rise) * 343 / 2000;
    return ESP_OK;
}
