#include <stdbool.h>

#include "boot.h"

static bool startable(uint32_t base, image_header_t *header)
{
    uint32_t vectors[2];
    uint8_t chunk[64];

    if (nor_read(base, header, sizeof *header) || header->magic != IMAGE_MAGIC)
        return false;
    if (header->length < sizeof vectors || PAYLOAD_OFFSET + header->length > SLOT_SIZE)
        return false;
    if (header->security_level < fuses_min_security_level())
        return false;
    base += PAYLOAD_OFFSET;
    if (nor_read(base, vectors, sizeof vectors))
        return false;
    if (vectors[0] % 8 || vectors[0] < RAM_ADDRESS + 256 || vectors[0] > RAM_ADDRESS + RAM_SIZE)
        return false;
    if (!(vectors[1] & 1) || vectors[1] - 1 - (FLASH_ADDRESS + base) >= header->length)
        return false;

    uint32_t crc = crc32_update(0, header, offsetof(image_header_t, crc));
    for (uint32_t done = 0; done < header->length; done += sizeof chunk) {
        uint32_t size = header->length - done < sizeof chunk ? header->length - done : sizeof chunk;
        if (nor_read(base + done, chunk, size))
            return false;
        crc = crc32_update(crc, chunk, size);
    }
    return crc == header->crc;
}

int boot_choose(void)
{
    image_header_t first, second;
    bool first_ok = startable(0, &first), second_ok = startable(SLOT_SIZE, &second);

    if (first_ok && second_ok)
        return (int16_t)(second.sequence - first.sequence) > 0;
    return first_ok ? 0 : second_ok ? 1 : -1;
}
