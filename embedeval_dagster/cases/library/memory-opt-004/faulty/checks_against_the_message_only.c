#include <zephyr/kernel.h>

#include "tlv.h"

static int read_header(const uint8_t *message, size_t *at, size_t end)
{
    if (end - *at < 2)
        return -1;
    size_t size = message[*at + 1];

    *at += 2;
    if (size >= 0x80) {
        size_t digits = size - 0x80;

        if (digits < 1 || digits > 2 || end - *at < digits)
            return -1;
        for (size = 0; digits; digits--)
            size = size << 8 | message[(*at)++];
    }
    return size <= end - *at ? (int)size : -1;
}

static bool is_filled(const uint8_t *message, size_t at, size_t end)
{
    while (at < end) {
        int size = read_header(message, &at, end);

        if (size < 0)
            return false;
        at += size;
    }
    return true;
}

int tlv_count(const uint8_t *message, size_t length, uint8_t tag)
{
    int count = 0;

    if (!is_filled(message, 0, length))
        return -EBADMSG;
    for (size_t at = 0; at < length;) {
        uint8_t found = message[at];
        int size = read_header(message, &at, length);

        if (size < 0)
            return -EBADMSG;
        count += found == tag;
        if (!(found & TLV_CONSTRUCTED))
            at += size;
    }
    return count;
}
