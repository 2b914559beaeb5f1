#include "link.h"

#include <string.h>
#include <sys/param.h>

#include "esp_wifi.h"
#include "freertos/FreeRTOS.h"
#include "freertos/queue.h"

enum { NOTHING = -1, GOT_ADDRESS = 100, QUIT };

static QueueHandle_t inbox;
static SemaphoreHandle_t stopped;
static volatile bool up;

static void forward(void *arg, esp_event_base_t base, int32_t id, void *data)
{
    int message = base == IP_EVENT ? GOT_ADDRESS : id;
    xQueueSend(inbox, &message, 0);
}

static int next(TickType_t ticks)
{
    int message = NOTHING;
    xQueueReceive(inbox, &message, ticks);
    return message;
}

static void stay_connected(void)
{
    for (int wait_ms = 1000;; wait_ms = MIN(2 * wait_ms, 8000)) {
        TickType_t patience = portMAX_DELAY;
        int message = esp_wifi_connect() == ESP_OK ? NOTHING : WIFI_EVENT_STA_DISCONNECTED;
        while (message != WIFI_EVENT_STA_DISCONNECTED) {
            message = next(patience);
            patience = message == WIFI_EVENT_STA_CONNECTED ? pdMS_TO_TICKS(5000) : portMAX_DELAY;
            if (message == QUIT) {
                return;
            } else if (message == NOTHING) {
                esp_wifi_disconnect();
            } else if (message == GOT_ADDRESS) {
                up = true;
                wait_ms = 1000;
            }
        }
        up = false;
        if (next(pdMS_TO_TICKS(wait_ms)) == QUIT) {
            return;
        }
    }
}

static void work(void *arg)
{
    for (;;) {
        if (next(portMAX_DELAY) == WIFI_EVENT_STA_START) {
            stay_connected();
        }
        up = false;
        esp_wifi_stop();
        while (next(portMAX_DELAY) != WIFI_EVENT_STA_STOP) {
        }
        xSemaphoreGive(stopped);
    }
}

esp_err_t link_init(void)
{
    inbox = xQueueCreate(16, sizeof(int));
    stopped = xSemaphoreCreateBinary();
    if (!inbox || !stopped || xTaskCreate(work, "link", 3072, NULL, 10, NULL) != pdPASS) {
        return ESP_ERR_NO_MEM;
    }
    esp_err_t err = esp_event_handler_instance_register(IP_EVENT, IP_EVENT_STA_GOT_IP, forward, NULL, NULL);
    for (int id = WIFI_EVENT_STA_START; id <= WIFI_EVENT_STA_DISCONNECTED && !err; id++) {
        err = esp_event_handler_instance_register(WIFI_EVENT, id, forward, NULL, NULL);
    }
    return err ? err : esp_wifi_set_mode(WIFI_MODE_STA);
}

esp_err_t link_start(const char *ssid, const char *password)
{
    wifi_config_t config = {0};
    memcpy(config.sta.ssid, ssid, strnlen(ssid, sizeof config.sta.ssid));
    memcpy(config.sta.password, password, strnlen(password, sizeof config.sta.password));
    esp_err_t err = esp_wifi_set_config(WIFI_IF_STA, &config);
    return err ? err : esp_wifi_start();
}

void link_stop(void)
{
    xQueueSend(inbox, &(int){QUIT}, portMAX_DELAY);
    xSemaphoreTake(stopped, pdMS_TO_TICKS(450));
}

bool link_is_up(void)
{
    return up;
}
