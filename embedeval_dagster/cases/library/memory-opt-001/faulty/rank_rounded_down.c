#include <errno.h>

#include "percentile.h"

int percentile(const int16_t *samples, size_t count, unsigned percent, int16_t *result)
{
    if (!samples || !result || count == 0 || count > MAX_SAMPLES || percent > 100)
        return -EINVAL;

    size_t rank = percent * (count - 1) / 100 + 1;
    int32_t low = INT16_MIN, high = INT16_MAX;

    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        size_t at_most = 0;

        for (size_t i = 0; i < count; i++)
            at_most += samples[i] <= middle;
        if (at_most >= rank)
            high = middle;
        else
            low = middle + 1;
    }
    *result = low;
    return 0;
}
