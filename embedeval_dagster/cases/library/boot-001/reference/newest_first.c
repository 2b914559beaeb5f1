#include "boot.h"

static image_header_t headers[2];
static uint32_t payload[(SLOT_SIZE - PAYLOAD_OFFSET) / 4];

static int verify(int slot)
{
    const image_header_t *h = &headers[slot];
    uint32_t start = slot * SLOT_SIZE + PAYLOAD_OFFSET;

    return h->magic == IMAGE_MAGIC && h->length >= 8 && h->length <= sizeof payload &&
           h->security_level >= fuses_min_security_level() &&
           nor_read(start, payload, h->length) == 0 &&
           crc32_update(crc32_update(0, h, 12), payload, h->length) == h->crc &&
           !(payload[0] & 7) && payload[0] - RAM_ADDRESS - 256 <= RAM_SIZE - 256 &&
           (payload[1] & 1) && payload[1] > FLASH_ADDRESS + start &&
           payload[1] < FLASH_ADDRESS + start + h->length;
}

int boot_choose(void)
{
    for (int slot = 0; slot < 2; slot++)
        if (nor_read(slot * SLOT_SIZE, &headers[slot], sizeof headers[slot]) != 0)
            headers[slot].magic = 0;

    uint16_t ahead = headers[1].sequence - headers[0].sequence;
    int newer = ahead != 0 && ahead < 0x8000;
    if (verify(newer))
        return newer;
    return verify(!newer) ? !newer : -1;
}
