#include "link.h"

#include <string.h>

#include "esp_check.h"
#include "esp_timer.h"
#include "esp_wifi.h"
#include "freertos/semphr.h"

ESP_EVENT_DEFINE_BASE(LINK_MARK);

static const char *TAG = "link";
static SemaphoreHandle_t lock;
static esp_timer_handle_t timer;
static volatile enum { OFF, JOINING, LEASING, UP, RESTING } state;
static unsigned wait_s, marks_unseen;

static void enter(int next, unsigned seconds)
{
    state = next;
    esp_timer_stop(timer);
    if (seconds) {
        esp_timer_start_once(timer, seconds * 1000000ULL);
    }
}

static void rest(void)
{
    enter(RESTING, wait_s);
    wait_s = wait_s < 8 ? wait_s * 2 : 8;
}

static void join(void)
{
    enter(JOINING, 0);
    if (esp_wifi_connect() != ESP_OK) {
        rest();
    }
}

static void on_timer(void *arg)
{
    xSemaphoreTake(lock, portMAX_DELAY);
    if (!esp_timer_is_active(timer)) {
        if (state == RESTING) {
            join();
        } else if (state == LEASING) {
            esp_wifi_disconnect();
        }
    }
    xSemaphoreGive(lock);
}

static void on_event(void *arg, esp_event_base_t base, int32_t id, void *data)
{
    xSemaphoreTake(lock, portMAX_DELAY);
    if (marks_unseen) {
        marks_unseen -= base == LINK_MARK;
    } else if (base == IP_EVENT) {
        enter(UP, 0);
        wait_s = 1;
    } else if (id == WIFI_EVENT_STA_CONNECTED) {
        enter(LEASING, 5);
    } else if (id == WIFI_EVENT_STA_DISCONNECTED) {
        rest();
    }
    xSemaphoreGive(lock);
}

esp_err_t link_init(void)
{
    lock = xSemaphoreCreateMutex();
    ESP_RETURN_ON_FALSE(lock, ESP_ERR_NO_MEM, TAG, "lock");
    ESP_RETURN_ON_ERROR(esp_timer_create(&(esp_timer_create_args_t){.callback = on_timer}, &timer), TAG, "timer");
    ESP_RETURN_ON_ERROR(esp_event_handler_register(WIFI_EVENT, ESP_EVENT_ANY_ID, on_event, NULL), TAG, "events");
    ESP_RETURN_ON_ERROR(esp_event_handler_register(IP_EVENT, IP_EVENT_STA_GOT_IP, on_event, NULL), TAG, "events");
    return esp_event_handler_register(LINK_MARK, 0, on_event, NULL);
}

/* Events that are ahead of the mark in the loop's queue belong to what has just ended. */
static void leave(void)
{
    enter(OFF, 0);
    esp_wifi_disconnect();
    marks_unseen += esp_event_post(LINK_MARK, 0, NULL, 0, 0) == ESP_OK;
}

esp_err_t link_start(const char *ssid, const char *password)
{
    wifi_config_t config = {.sta.threshold.authmode = WIFI_AUTH_WPA2_PSK};
    strncpy((char *)config.sta.ssid, ssid, sizeof config.sta.ssid - 1);
    strncpy((char *)config.sta.password, password, sizeof config.sta.password);
    xSemaphoreTake(lock, portMAX_DELAY);
    leave();
    wait_s = 1;
    esp_err_t err = esp_wifi_set_config(WIFI_IF_STA, &config);
    if (err == ESP_OK) {
        join();
    }
    xSemaphoreGive(lock);
    return err;
}

void link_stop(void)
{
    xSemaphoreTake(lock, portMAX_DELAY);
    leave();
    xSemaphoreGive(lock);
}

bool link_is_up(void)
{
    return state == UP;
}
