#include "frame.h"

#include <string.h>

#include "esp_timer.h"

static uint8_t window[FRAME_MAX_PAYLOAD + 3];
static size_t held;

static uint8_t crc8(const uint8_t *data, size_t size)
{
    uint8_t crc = 0;
    while (size--) {
        crc ^= *data++;
        for (int bit = 0; bit < 8; bit++) {
            crc = crc & 0x80 ? crc << 1 ^ 0x07 : crc << 1;
        }
    }
    return crc;
}

static void discard(size_t count)
{
    held -= count;
    memmove(window, window + count, held);
}

static bool frame_is_first(void)
{
    while (held >= 2) {
        size_t size = window[1];
        if (window[0] != 0xA5 || size == 0 || size > FRAME_MAX_PAYLOAD) {
            discard(1);
        } else if (held < size + 3) {
            return false;
        } else if (crc8(window + 1, size + 1) == window[size + 2]) {
            return true;
        } else {
            discard(1);
        }
    }
    return false;
}

esp_err_t frame_receive(uint8_t payload[FRAME_MAX_PAYLOAD], size_t *length, uint32_t timeout_ms)
{
    int64_t deadline = esp_timer_get_time() + timeout_ms * 1000LL;
    while (!frame_is_first()) {
        int64_t left = deadline - esp_timer_get_time();
        TickType_t ticks = timeout_ms && left > 0 ? left / (1000 * portTICK_PERIOD_MS) + 1 : 0;
        int count = uart_read_bytes(FRAME_UART, window + held, held < 2 ? 1 : window[1] + 3 - held, ticks);
        if (count > 0) {
            held += count;
        } else if (ticks == 0) {
            return ESP_ERR_TIMEOUT;
        }
    }
    *length = window[1];
    memcpy(payload, window + 2, *length);
    discard(*length + 3);
    return ESP_OK;
}
