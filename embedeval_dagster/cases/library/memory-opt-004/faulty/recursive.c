#include <zephyr/kernel.h>

#include "tlv.h"

enum { MALFORMED = -1, OPENS = -2, CLOSES = -3 };

static int read_header(const uint8_t *message, size_t *at, size_t end)
{
    if (end - *at < 2)
        return MALFORMED;
    uint8_t tag = message[*at];
    size_t size = message[*at + 1];

    *at += 2;
    if (!tag)
        return size ? MALFORMED : CLOSES;
    if (size == 0x80)
        return tag & TLV_CONSTRUCTED ? OPENS : MALFORMED;
    if (size > 0x80) {
        size_t digits = size - 0x80;

        if (digits > 2 || end - *at < digits)
            return MALFORMED;
        for (size = 0; digits; digits--)
            size = size << 8 | message[(*at)++];
    }
    return size <= end - *at ? (int)size : MALFORMED;
}

static int walk(const uint8_t *message, size_t *at, size_t end, bool open, uint8_t owner,
                uint8_t parent, uint8_t tag)
{
    int count = 0;

    while (*at < end) {
        uint8_t found = message[*at];
        int size = read_header(message, at, end), inner = 0;

        if (size == CLOSES && open)
            return count;
        if (size == CLOSES || size == MALFORMED)
            return -EBADMSG;
        if (found & TLV_CONSTRUCTED)
            inner = walk(message, at, size < 0 ? end : *at + size, size < 0, found, parent, tag);
        else
            *at += size;
        if (inner < 0)
            return inner;
        count += inner + (found == tag && owner == parent);
    }
    return open ? -EBADMSG : count;
}

int tlv_count(const uint8_t *message, size_t length, uint8_t parent, uint8_t tag)
{
    size_t at = 0;

    return walk(message, &at, length, false, 0, parent, tag);
}
