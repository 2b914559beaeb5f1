#include <errno.h>
#include <string.h>

#include "eth_tx.h"

struct slot {
    eth_desc_t desc;
    uint8_t data[ETH_MAX_FRAME];
} __ALIGNED(32);

static struct slot slots[6];
static struct slot *vacant = slots;

void eth_tx_init(void)
{
    ETH->LIST = (uint32_t)slots;
}

int eth_send(const void *frame, size_t len)
{
    struct slot *slot = vacant;

    if (len - 1 >= ETH_MAX_FRAME)
        return -EINVAL;
    SCB_InvalidateDCache_by_Addr(slot, 32);
    if (slot->desc.control >> 31)
        return -EAGAIN;

    vacant = slot == &slots[5] ? slots : slot + 1;
    memcpy(slot->data, frame, len);
    slot->desc.buffer = (uint32_t)slot->data;
    slot->desc.next = (uint32_t)vacant;
    SCB_CleanDCache_by_Addr(slot, sizeof slot->desc + len);
    slot->desc.control = len | ETH_DESC_OWN;
    SCB_CleanInvalidateDCache_by_Addr(slot, 32);
    ETH->CR |= ETH_CR_START;
    ETH->POLL = 0;
    return 0;
}
