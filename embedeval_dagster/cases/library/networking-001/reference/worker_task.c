#include "link.h"

#include <string.h>
#include <sys/param.h>

#include "esp_wifi.h"
#include "freertos/FreeRTOS.h"
#include "freertos/queue.h"

ESP_EVENT_DEFINE_BASE(LINK_SESSION);

enum { NOTHING = -1, GOT_ADDRESS = 100, START, STOP };
typedef struct { int what; unsigned session; uint8_t ssid[32], password[64]; } message_t;

static QueueHandle_t inbox;
static volatile unsigned latest = 1, up_in;
static message_t message;

static void forward(void *arg, esp_event_base_t base, int32_t id, void *data)
{
    static unsigned session;
    if (base == LINK_SESSION) {
        session = id;
    } else {
        xQueueSend(inbox, &(message_t){base == IP_EVENT ? GOT_ADDRESS : id, session}, 0);
    }
}

static int next(unsigned session, TickType_t ticks)
{
    TimeOut_t began;
    vTaskSetTimeOutState(&began);
    while (!xTaskCheckForTimeOut(&began, &ticks) && xQueueReceive(inbox, &message, ticks)) {
        if (message.what >= START || message.session == session) {
            return message.what;
        }
    }
    return NOTHING;
}

static void stay_connected(unsigned session)
{
    for (int wait_ms = 1000;; wait_ms = MIN(2 * wait_ms, 8000)) {
        TickType_t patience = portMAX_DELAY;
        int what = esp_wifi_connect() == ESP_OK ? NOTHING : WIFI_EVENT_STA_DISCONNECTED;
        while (what != WIFI_EVENT_STA_DISCONNECTED) {
            what = next(session, patience);
            patience = what == WIFI_EVENT_STA_CONNECTED ? pdMS_TO_TICKS(5000) : portMAX_DELAY;
            if (what >= START) {
                return;
            } else if (what == NOTHING) {
                esp_wifi_disconnect();
            } else if (what == GOT_ADDRESS) {
                up_in = session;
                wait_ms = 1000;
            }
        }
        up_in = 0;
        if (next(session, pdMS_TO_TICKS(wait_ms)) >= START) {
            return;
        }
    }
}

static void work(void *arg)
{
    for (;;) {
        if (message.what != START) {
            xQueueReceive(inbox, &message, portMAX_DELAY);
            continue;
        }
        wifi_config_t config = {0};
        memcpy(config.sta.ssid, message.ssid, sizeof message.ssid);
        memcpy(config.sta.password, message.password, sizeof message.password);
        esp_event_post(LINK_SESSION, message.session, NULL, 0, 0);
        esp_wifi_set_config(WIFI_IF_STA, &config);
        stay_connected(message.session);
        esp_wifi_disconnect();
    }
}

esp_err_t link_init(void)
{
    inbox = xQueueCreate(12, sizeof(message_t));
    if (!inbox || xTaskCreate(work, "link", 3072, NULL, 10, NULL) != pdPASS) {
        return ESP_ERR_NO_MEM;
    }
    esp_err_t err = esp_event_handler_instance_register(IP_EVENT, IP_EVENT_STA_GOT_IP, forward, NULL, NULL);
    for (int id = WIFI_EVENT_STA_CONNECTED; id <= WIFI_EVENT_STA_DISCONNECTED && !err; id++) {
        err = esp_event_handler_instance_register(WIFI_EVENT, id, forward, NULL, NULL);
    }
    return err ? err : esp_event_handler_register(LINK_SESSION, ESP_EVENT_ANY_ID, forward, NULL);
}

esp_err_t link_start(const char *ssid, const char *password)
{
    message_t start = {START, ++latest};
    memcpy(start.ssid, ssid, strnlen(ssid, sizeof start.ssid));
    memcpy(start.password, password, strnlen(password, sizeof start.password));
    return xQueueSend(inbox, &start, 3) ? ESP_OK : ESP_FAIL;
}

void link_stop(void)
{
    xQueueSend(inbox, &(message_t){STOP, ++latest}, 3);
}

bool link_is_up(void)
{
    return up_in == latest;
}
