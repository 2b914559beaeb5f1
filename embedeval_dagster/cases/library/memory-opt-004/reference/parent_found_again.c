#include <zephyr/kernel.h>

#include "tlv.h"

struct element {
    const uint8_t *value, *end;
};

static bool parse(const uint8_t *at, const uint8_t *limit, struct element *element)
{
    size_t room = limit - at;

    if (room < 2 || at[1] == 0x80 || at[1] > 0x82)
        return false;
    size_t header = at[1] < 0x80 ? 2 : at[1] - 0x80 + 2;

    if (room < header)
        return false;
    size_t size = header == 4 ? at[2] << 8 | at[3] : at[header - 1];

    if (size > room - header)
        return false;
    *element = (struct element){at + header, at + header + size};
    return true;
}

/* The end of the innermost sequence that goes on at `position`. */
static const uint8_t *limit_at(const uint8_t *at, const uint8_t *limit, const uint8_t *position)
{
    struct element element;

    while (at < position && parse(at, limit, &element)) {
        if (element.end > position) {
            limit = element.end;
            at = element.value;
        } else {
            at = element.end;
        }
    }
    return limit;
}

int tlv_count(const uint8_t *message, size_t length, uint8_t tag)
{
    const uint8_t *at = message, *end = message + length, *limit = end;
    struct element element;
    int count = 0;

    while (at < end) {
        if (at == limit)
            limit = limit_at(message, end, at);
        if (!parse(at, limit, &element))
            return -EBADMSG;
        count += *at == tag;
        if (*at & TLV_CONSTRUCTED) {
            limit = element.end;
            at = element.value;
        } else {
            at = element.end;
        }
    }
    return count;
}
