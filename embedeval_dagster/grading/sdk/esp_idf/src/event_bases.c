#include <esp_wifi.h>

__attribute__((section(".keep.events"), used)) ESP_EVENT_DEFINE_BASE(WIFI_EVENT);
__attribute__((section(".keep.events"), used)) ESP_EVENT_DEFINE_BASE(IP_EVENT);
