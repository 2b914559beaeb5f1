#include <errno.h>
#include <string.h>

#include "eth_tx.h"

#define SLOTS 6u

static eth_desc_t ring[2 * SLOTS] __ALIGNED(32);
static uint32_t data[SLOTS][(ETH_MAX_FRAME + 3) / 4];
static unsigned vacant;

void eth_tx_init(void)
{
    SCB_CleanDCache();
    ETH->LIST = (uint32_t)ring;
    ETH->COUNT = 2 * SLOTS;
}

int eth_send(const void *frame, size_t len)
{
    eth_desc_t *first = &ring[2 * vacant], *second = first + 1;
    size_t words = len / 8;

    if (len < ETH_MIN_FRAME || len > ETH_MAX_FRAME)
        return -EINVAL;
    SCB_InvalidateDCache_by_Addr(first, 32);
    if ((first->control | second->control) & ETH_DESC_OWN)
        return -EAGAIN;

    memcpy(data[vacant], frame, len);
    SCB_CleanDCache_by_Addr(data[vacant], len);
    first->buffer = (uint32_t)data[vacant];
    second->buffer = (uint32_t)&data[vacant][words];
    second->control = ETH_DESC_OWN | (len - 4 * words);
    SCB_CleanDCache_by_Addr(first, 32);
    first->control = ETH_DESC_OWN | ETH_DESC_MORE | 4 * words;
    SCB_CleanInvalidateDCache_by_Addr(first, 32);
    vacant = (vacant + 1) % SLOTS;
    ETH->CR |= ETH_CR_START;
    ETH->POLL = 0;
    return 0;
}
