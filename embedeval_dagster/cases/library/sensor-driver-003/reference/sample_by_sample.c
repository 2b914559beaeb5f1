#include <errno.h>

#include "accel.h"

static bool in_step = true;

static int get(uint8_t reg, void *bytes, size_t count)
{
    return i2c_write_read_dt(&accel_bus, &reg, 1, bytes, count);
}

static int restart(int reason)
{
    uint8_t ctrl;

    in_step = !get(0x6A, &ctrl, 1) && !i2c_reg_write_byte_dt(&accel_bus, 0x6A, ctrl | 0x04);
    return reason;
}

int accel_read(struct accel_sample *samples, size_t capacity)
{
    if (!in_step)
        return restart(-EIO);

    for (size_t done = 0;; done++) {
        uint8_t status, count[2];
        int err = get(0x3A, &status, 1);

        if (!err && status & 0x10)
            err = -EOVERFLOW;
        if (!err)
            err = get(0x72, count, 2);
        if (err)
            return restart(err);
        if (done == capacity || (count[0] << 8 | count[1]) < 6)
            return done;
        /* The core is little-endian too. */
        err = get(0x74, &samples[done], 6);
        if (err)
            return restart(err);
    }
}
