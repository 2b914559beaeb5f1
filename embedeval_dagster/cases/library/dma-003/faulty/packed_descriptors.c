#include <errno.h>
#include <string.h>

#include "eth_tx.h"

#define DEPTH 4u

static eth_desc_t ring[DEPTH] __ALIGNED(32);
static uint8_t frames[DEPTH][1536] __ALIGNED(32);
static unsigned head;

void eth_tx_init(void)
{
    for (unsigned i = 0; i < DEPTH; i++)
        ring[i].buffer = (uint32_t)frames[i];
    SCB_CleanDCache_by_Addr(ring, sizeof ring);
    ETH->LIST = (uint32_t)ring;
    ETH->COUNT = DEPTH;
    ETH->CR |= ETH_CR_START;
}

int eth_send(const void *frame, size_t len)
{
    eth_desc_t *desc = &ring[head];

    if (len < ETH_MIN_FRAME || len > ETH_MAX_FRAME)
        return -EINVAL;
    SCB_InvalidateDCache_by_Addr(ring, sizeof ring);
    if (desc->control & ETH_DESC_OWN)
        return -EAGAIN;

    memcpy(frames[head], frame, len);
    SCB_CleanDCache_by_Addr(frames[head], len);
    desc->control = ETH_DESC_OWN | len;
    SCB_CleanDCache_by_Addr(ring, sizeof ring);
    ETH->POLL = 1;
    head = (head + 1) % DEPTH;
    return 0;
}
