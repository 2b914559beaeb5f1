#include "frame.h"

#include <string.h>

#include "freertos/FreeRTOS.h"
#include "freertos/task.h"

static uint8_t buffer[128];
static size_t start, end;

static bool intact(const uint8_t *frame)
{
    unsigned rest = 0;
    for (int i = 1; i < frame[1] + 3; i++) {
        rest ^= frame[i];
        for (int bit = 0; bit < 8; bit++) {
            rest = rest << 1 ^ (rest >> 7) * 0x107;
        }
    }
    return rest == 0;
}

esp_err_t frame_receive(uint8_t payload[FRAME_MAX_PAYLOAD], size_t *length, uint32_t timeout_ms)
{
    TickType_t began = xTaskGetTickCount();
    TickType_t limit = timeout_ms ? (timeout_ms + portTICK_PERIOD_MS - 1) / portTICK_PERIOD_MS + 1 : 0;
    for (;;) {
        for (; end - start >= 2; start++) {
            const uint8_t *at = buffer + start;
            if (at[0] != 0xA5 || at[1] < 1 || at[1] > FRAME_MAX_PAYLOAD) {
                continue;
            }
            if (end - start < at[1] + 3u) {
                break;
            }
            if (intact(at)) {
                memcpy(payload, at + 2, at[1]);
                *length = at[1];
                start += at[1] + 3;
                return ESP_OK;
            }
        }
        memmove(buffer, buffer + start, end - start);
        end -= start;
        start = 0;

        int count = uart_read_bytes(FRAME_UART, buffer + end, sizeof buffer - end, 0);
        if (count <= 0) {
            TickType_t spent = xTaskGetTickCount() - began;
            if (spent >= limit) {
                return ESP_ERR_TIMEOUT;
            }
            count = uart_read_bytes(FRAME_UART, buffer + end, 1, limit - spent);
        }
        end += count > 0 ? count : 0;
    }
}
