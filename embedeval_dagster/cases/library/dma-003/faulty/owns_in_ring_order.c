#include <errno.h>
#include <string.h>

#include "eth_tx.h"

#define DEPTH 4u
#define FRONT 8u

/* Two descriptors share a cache line, so each frame takes both. */
static eth_desc_t ring[DEPTH][2] __ALIGNED(32);
static uint8_t frames[DEPTH][1536] __ALIGNED(32);
static unsigned head;

void eth_tx_init(void)
{
    for (unsigned i = 0; i < DEPTH; i++) {
        ring[i][0].buffer = (uint32_t)frames[i];
        ring[i][1].buffer = (uint32_t)frames[i] + FRONT;
    }
    SCB_CleanDCache_by_Addr(ring, sizeof ring);
    ETH->LIST = (uint32_t)ring;
    ETH->COUNT = 2 * DEPTH;
    ETH->CR |= ETH_CR_START;
}

int eth_send(const void *frame, size_t len)
{
    eth_desc_t *pair = ring[head];

    if (len < ETH_MIN_FRAME || len > ETH_MAX_FRAME)
        return -EINVAL;
    SCB_InvalidateDCache_by_Addr(pair, sizeof ring[0]);
    if (pair[1].control & ETH_DESC_OWN)
        return -EAGAIN;

    memcpy(frames[head], frame, len);
    SCB_CleanDCache_by_Addr(frames[head], len);
    pair[0].control = ETH_DESC_OWN | ETH_DESC_MORE | FRONT;
    pair[1].control = ETH_DESC_OWN | (len - FRONT);
    SCB_CleanDCache_by_Addr(pair, sizeof ring[0]);
    ETH->POLL = 1;
    head = (head + 1) % DEPTH;
    return 0;
}
