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

typedef struct { uint8_t size, payload[FRAME_MAX_PAYLOAD]; } frame_t;
static QueueHandle_t inbox[FRAME_CHANNELS];
static SemaphoreHandle_t bell[FRAME_CHANNELS], turn;

esp_err_t frame_init(void)
{
    for (int i = 0; i < FRAME_CHANNELS; i++) {
        inbox[i] = xQueueCreate(4, sizeof(frame_t));
        bell[i] = xSemaphoreCreateBinary();
        if (!inbox[i] || !bell[i]) return ESP_ERR_NO_MEM;
    }
    turn = xSemaphoreCreateMutex();
    return turn ? ESP_OK : ESP_ERR_NO_MEM;
}

static TickType_t ticks_until(int64_t deadline)
{
    int64_t left = deadline - esp_timer_get_time();
    return left > 0 ? left / (1000 * portTICK_PERIOD_MS) + 1 : 0;
}

static bool read_byte(TickType_t ticks)
{
    if (uart_read_bytes(FRAME_UART, window + held, 1, ticks) != 1) return false;
    held++;
    while (frame_is_first()) {
        frame_t frame = {.size = window[1]};
        memcpy(frame.payload, window + 2, frame.size);
        discard(frame.size + 3);
        xQueueSend(inbox[frame.payload[0] % FRAME_CHANNELS], &frame, 0);
        xSemaphoreGive(bell[frame.payload[0] % FRAME_CHANNELS]);
    }
    return true;
}

static TaskHandle_t holder;

esp_err_t frame_receive(unsigned channel, uint8_t payload[FRAME_MAX_PAYLOAD], size_t *length, uint32_t timeout_ms)
{
    int64_t deadline = esp_timer_get_time() + timeout_ms * 1000LL;
    frame_t frame;
    for (bool last = false; !xQueueReceive(inbox[channel], &frame, 0);) {
        if (last) return ESP_ERR_TIMEOUT;
        TickType_t ticks = ticks_until(deadline);
        last = ticks == 0;
        if (xSemaphoreTake(turn, 0)) {
            holder = xTaskGetCurrentTaskHandle();
            while (!uxQueueMessagesWaiting(inbox[channel]) && read_byte(ticks_until(deadline))) {
            }
            xSemaphoreGive(turn);
            for (unsigned other = 0; other < FRAME_CHANNELS; other++) {
                if (other != channel) xSemaphoreGive(bell[other]);
            }
        } else if (!last) {
            xSemaphoreTake(bell[channel], ticks);
        } else {
            vTaskPrioritySet(holder, configMAX_PRIORITIES - 1);
            taskYIELD();
        }
    }
    *length = frame.size;
    memcpy(payload, frame.payload, frame.size);
    return ESP_OK;
}
