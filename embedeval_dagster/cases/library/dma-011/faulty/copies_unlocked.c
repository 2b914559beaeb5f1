#include <string.h>
#include <zephyr/cache.h>
#include <zephyr/drivers/dma.h>
#include <zephyr/kernel.h>

#include "strip.h"

#define FRAME_BYTES (3 * STRIP_LEDS)
#define TICK_US 100
#define QUIET_US (32 * 10 + 300 + TICK_US)

static const struct device *const dma = DEVICE_DT_GET(DT_NODELABEL(dma0));
static struct k_spinlock lock;
static uint8_t newest[FRAME_BYTES];
static uint8_t outgoing[ROUND_UP(FRAME_BYTES, 32)] __aligned(32);
static bool unsent, line_busy, powered;

static void on_wait_over(struct k_timer *timer);

static K_TIMER_DEFINE(latch, on_wait_over, NULL);

static bool is_black(void)
{
    for (int i = 0; i < FRAME_BYTES; i++) {
        if (newest[i])
            return false;
    }
    return true;
}

static void send_if_unsent(void)
{
    line_busy = false;
    if (!unsent)
        return;

    bool lit = !is_black();
    if (lit != powered) {
        powered = lit;
        strip_supply(lit);
        line_busy = true;
        k_timer_start(&latch, K_USEC((lit ? 2000 : 3000) + TICK_US), K_NO_WAIT);
        return;
    }
    unsent = false;
    if (!lit)
        return;
    line_busy = true;
    memcpy(outgoing, newest, FRAME_BYTES);
    sys_cache_data_flush_range(outgoing, sizeof outgoing);
    dma_reload(dma, STRIP_DMA_CHANNEL, (uint32_t)outgoing, STRIP_DATA_ADDR, FRAME_BYTES);
    dma_start(dma, STRIP_DMA_CHANNEL);
}

static void on_wait_over(struct k_timer *timer)
{
    send_if_unsent();
}

static void on_sent(const struct device *dev, void *user_data, uint32_t channel, int status)
{
    if (status < 0)
        unsent = true;
    k_timer_start(&latch, K_USEC(QUIET_US), K_NO_WAIT);
}

int strip_init(void)
{
    struct dma_block_config block = {
        .source_address = (uint32_t)outgoing,
        .dest_address = STRIP_DATA_ADDR,
        .dest_addr_adj = DMA_ADDR_ADJ_NO_CHANGE,
        .block_size = FRAME_BYTES,
    };
    struct dma_config config = {
        .dma_slot = STRIP_DMA_SLOT,
        .channel_direction = MEMORY_TO_PERIPHERAL,
        .source_data_size = 1,
        .dest_data_size = 1,
        .block_count = 1,
        .head_block = &block,
        .dma_callback = on_sent,
    };

    return dma_config(dma, STRIP_DMA_CHANNEL, &config);
}

void strip_show(const struct pixel pixels[STRIP_LEDS])
{
    for (int i = 0; i < STRIP_LEDS; i++) {
        newest[3 * i] = pixels[i].green;
        newest[3 * i + 1] = pixels[i].red;
        newest[3 * i + 2] = pixels[i].blue;
    }

    k_spinlock_key_t key = k_spin_lock(&lock);
    unsent = true;
    if (!line_busy)
        send_if_unsent();
    k_spin_unlock(&lock, key);
}
