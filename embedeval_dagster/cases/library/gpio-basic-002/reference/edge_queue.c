#include "sonar.h"

#include "esp_timer.h"
#include "freertos/FreeRTOS.h"
#include "freertos/queue.h"
#include "rom/ets_sys.h"

static QueueHandle_t edges;

static void on_edge(void *arg)
{
    int64_t now = esp_timer_get_time();
    xQueueSendFromISR(edges, &now, NULL);
}

esp_err_t sonar_init(void)
{
    edges = xQueueCreate(4, sizeof(int64_t));
    if (!edges) {
        return ESP_ERR_NO_MEM;
    }
    gpio_reset_pin(SONAR_TRIGGER);
    gpio_reset_pin(SONAR_ECHO);
    gpio_set_direction(SONAR_TRIGGER, GPIO_MODE_OUTPUT);
    gpio_set_direction(SONAR_ECHO, GPIO_MODE_INPUT);
    gpio_set_intr_type(SONAR_ECHO, GPIO_INTR_ANYEDGE);
    gpio_install_isr_service(0);
    return gpio_isr_handler_add(SONAR_ECHO, on_edge, NULL);
}

esp_err_t sonar_measure(uint32_t *distance_mm)
{
    int64_t rise, fall;
    xQueueReset(edges);
    if (gpio_get_level(SONAR_ECHO) && !xQueueReceive(edges, &fall, pdMS_TO_TICKS(220))) {
        return ESP_ERR_TIMEOUT;
    }
    xQueueReset(edges);
    gpio_set_level(SONAR_TRIGGER, 1);
    ets_delay_us(15);
    gpio_set_level(SONAR_TRIGGER, 0);
    if (!xQueueReceive(edges, &rise, 2)) {
        return ESP_ERR_TIMEOUT;
    }
    if (!xQueueReceive(edges, &fall, 4) || fall - rise > 23330) {
        return ESP_ERR_NOT_FOUND;
    }
    *distance_mm = (fall - rise) * 343 / 2000;
    return ESP_OK;
}
