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

#define DEEPEST (2048 / 4)

static int scan(const uint8_t *message, size_t at, size_t end, uint8_t owner, uint8_t parent,
                uint8_t tag)
{
    uint8_t is_parent[DEEPEST / 8 + 1] = {owner == parent};
    unsigned int depth = 0;
    int count = 0;

    while (at < end) {
        uint8_t found = message[at];
        int size = read_header(message, &at, end);

        if (size == MALFORMED || (size == CLOSES && !depth))
            return -EBADMSG;
        if (size == CLOSES) {
            depth--;
            continue;
        }
        count += found == tag && is_parent[depth / 8] & BIT(depth % 8);
        if (size == OPENS) {
            if (depth == DEEPEST)
                return -EBADMSG;
            depth++;
            WRITE_BIT(is_parent[depth / 8], depth % 8, found == parent);
        } else {
            at += size;
        }
    }
    return depth && !owner ? -EBADMSG : count;
}

int tlv_count(const uint8_t *message, size_t length, uint8_t parent, uint8_t tag)
{
    int count = scan(message, 0, length, 0, parent, tag);

    for (size_t at = 0; at < length && count >= 0;) {
        uint8_t found = message[at];
        int size = read_header(message, &at, length);

        if (size >= 0 && found & TLV_CONSTRUCTED) {
            int inner = scan(message, at, at + size, found, parent, tag);

            count = inner < 0 ? inner : count + inner;
        } else if (size >= 0) {
            at += size;
        }
    }
    return count;
}
