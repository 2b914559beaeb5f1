#include "frame.h"

#include <string.h>

#include "esp_timer.h"
#include "freertos/FreeRTOS.h"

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

static struct { uint8_t frames[4][FRAME_MAX_PAYLOAD + 1]; volatile unsigned in, out; } rings[FRAME_CHANNELS];
static EventGroupHandle_t news;
static portMUX_TYPE mux = portMUX_INITIALIZER_UNLOCKED;
static bool taken;

esp_err_t frame_init(void)
{
    news = xEventGroupCreate();
    return news ? ESP_OK : ESP_ERR_NO_MEM;
}

static TickType_t ticks_until(int64_t deadline)
{
    int64_t left = deadline - esp_timer_get_time();
    return left > 0 ? left / (1000 * portTICK_PERIOD_MS) + 1 : 0;
}

static bool take_the_uart(void)
{
    taskENTER_CRITICAL(&mux);
    bool free = !taken;
    taken = true;
    taskEXIT_CRITICAL(&mux);
    return free;
}

static void read_for(unsigned channel, int64_t deadline)
{
    while (rings[channel].in == rings[channel].out && uart_read_bytes(FRAME_UART, window + held, 1, ticks_until(deadline)) == 1) {
        for (held++; frame_is_first(); discard(window[1] + 3)) {
            unsigned to = window[2] % FRAME_CHANNELS;
            memcpy(rings[to].frames[rings[to].in % 4], window + 1, window[1] + 1);
            portMEMORY_BARRIER();
            rings[to].in++;
            xEventGroupSetBits(news, BIT(to));
        }
    }
    taskENTER_CRITICAL(&mux);
    taken = false;
    taskEXIT_CRITICAL(&mux);
    xEventGroupSetBits(news, BIT(FRAME_CHANNELS) - 1);
}

esp_err_t frame_receive(unsigned channel, uint8_t payload[FRAME_MAX_PAYLOAD], size_t *length, uint32_t timeout_ms)
{
    int64_t deadline = esp_timer_get_time() + timeout_ms * 1000LL;
    for (bool expired = false;;) {
        xEventGroupClearBits(news, BIT(channel));
        if (rings[channel].in != rings[channel].out) break;
        if (expired) return ESP_ERR_TIMEOUT;
        TickType_t ticks = ticks_until(deadline);
        if (take_the_uart()) {
            read_for(channel, deadline);
            expired = !ticks;
        } else {
            /* Even without a timeout, the task that has the UART must get to what has arrived. */
            expired = !(xEventGroupWaitBits(news, BIT(channel), pdFALSE, pdFALSE, ticks ? ticks : 2) & BIT(channel)) && !ticks;
        }
    }
    const uint8_t *frame = rings[channel].frames[rings[channel].out % 4];
    memcpy(payload, frame + 1, *length = frame[0]);
    portMEMORY_BARRIER();
    rings[channel].out++;
    return ESP_OK;
}
