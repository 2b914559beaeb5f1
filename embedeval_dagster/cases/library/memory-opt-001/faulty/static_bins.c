#include <errno.h>
#include <string.h>

#include "percentile.h"

#define BITS 4
#define BINS (1u << BITS)

int percentile(const int16_t *samples, size_t count, unsigned percent, int16_t *result)
{
    static uint16_t bins[BINS];
    uint32_t prefix = 0;

    if (!samples || !result || count == 0 || count > MAX_SAMPLES || percent > 100)
        return -EINVAL;
    size_t rank = percent ? (percent * count + 99) / 100 : 1;

    for (int shift = 16 - BITS; shift >= 0; shift -= BITS) {
        unsigned digit = 0;

        memset(bins, 0, sizeof bins);
        for (size_t i = 0; i < count; i++) {
            uint32_t key = (uint32_t)(samples[i] + 32768) >> shift;
            if (key >> BITS == prefix)
                bins[key % BINS]++;
        }
        while (digit < BINS - 1 && bins[digit] < rank)
            rank -= bins[digit++];
        prefix = prefix << BITS | digit;
    }
    *result = (int32_t)prefix - 32768;
    return 0;
}
