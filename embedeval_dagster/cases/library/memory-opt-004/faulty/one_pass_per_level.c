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

#define BAND 1u

struct query {
    const uint8_t *message;
    uint8_t parent, tag;
};

static int scan(const struct query *query, size_t start, size_t end, uint8_t owner)
{
    uint32_t is_parent[DIV_ROUND_UP(BAND, 32)] = {owner == query->parent};
    unsigned int deepest = 0;
    int count = 0;

    for (unsigned int first = 0; first <= deepest; first += BAND) {
        unsigned int depth = 0;

        for (size_t at = start; at < end;) {
            uint8_t found = query->message[at];
            int size = read_header(query->message, &at, end);
            unsigned int level = depth - first;

            if (size == MALFORMED || (size == CLOSES && !depth--))
                return -EBADMSG;
            if (found && found == query->tag && level < BAND)
                count += is_parent[level / 32] >> level % 32 & 1;
            if (size >= 0)
                at += size;
            if (size != OPENS)
                continue;
            depth++;
            deepest = MAX(deepest, depth);
            if (++level < BAND)
                WRITE_BIT(is_parent[level / 32], level % 32, found == query->parent);
        }
        if (depth)
            return -EBADMSG;
    }
    return count;
}

int tlv_count(const uint8_t *message, size_t length, uint8_t parent, uint8_t tag)
{
    const struct query query = {message, parent, tag};
    size_t at = 0;
    uint8_t owner = 0;
    int size = length, count = 0;

    for (;;) {
        if (size >= 0 && (!owner || owner & TLV_CONSTRUCTED)) {
            int inner = scan(&query, at, at + size, owner);

            if (inner < 0)
                return inner;
            count += inner;
        } else if (size >= 0) {
            at += size;
        }
        if (at == length)
            return count;
        owner = message[at];
        size = read_header(message, &at, length);
    }
}
