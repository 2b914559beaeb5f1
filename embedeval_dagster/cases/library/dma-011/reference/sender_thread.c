#include <string.h>
#include <zephyr/drivers/dma.h>
#include <zephyr/kernel.h>

#include "strip.h"

#define DMA DEVICE_DT_GET(DT_NODELABEL(dma0))

static struct pixel newest[STRIP_LEDS];
static uint8_t wire[STRIP_LEDS][3] __nocache;
static K_MUTEX_DEFINE(lock);
static K_SEM_DEFINE(wanted, 0, 1);
static K_SEM_DEFINE(sent, 0, 1);

static void on_sent(const struct device *dev, void *user_data, uint32_t channel, int status)
{
    if (status < 0)
        k_sem_give(&wanted);
    k_sem_give(&sent);
}

static void sender(void *a, void *b, void *c)
{
    static const uint8_t black[sizeof wire];
    bool powered = false;
    struct dma_block_config block = {
        .source_address = (uint32_t)wire,
        .dest_address = STRIP_DATA_ADDR,
        .dest_addr_adj = DMA_ADDR_ADJ_NO_CHANGE,
        .block_size = sizeof wire,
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

    while (k_sem_take(&wanted, K_FOREVER) == 0) {
        k_mutex_lock(&lock, K_FOREVER);
        for (int i = 0; i < STRIP_LEDS; i++) {
            wire[i][0] = newest[i].green;
            wire[i][1] = newest[i].red;
            wire[i][2] = newest[i].blue;
        }
        k_mutex_unlock(&lock);

        bool lit = memcmp(wire, black, sizeof wire) != 0;
        if (lit != powered) {
            strip_supply(powered = lit);
            k_msleep(lit ? 2 : 3);
        }
        if (!lit)
            continue;
        if (dma_config(DMA, STRIP_DMA_CHANNEL, &config) || dma_start(DMA, STRIP_DMA_CHANNEL))
            k_sem_give(&wanted);
        else
            k_sem_take(&sent, K_FOREVER);
        k_usleep(650);
    }
}

K_THREAD_DEFINE(strip_thread, 1024, sender, NULL, NULL, NULL, K_PRIO_COOP(8), 0, 0);

int strip_init(void)
{
    return 0;
}

void strip_show(const struct pixel pixels[STRIP_LEDS])
{
    k_mutex_lock(&lock, K_FOREVER);
    memcpy(newest, pixels, sizeof newest);
    k_mutex_unlock(&lock);
    k_sem_give(&wanted);
}
