#include <errno.h>
#include <zephyr/sys/byteorder.h>

#include "accel.h"

#define REG_STATUS 0x3A
#define REG_CTRL 0x6A
#define REG_COUNT 0x72
#define REG_DATA 0x74
#define SAMPLE_BYTES 6
#define SAMPLES_PER_READ 5

static int pending_error;

static int check_overflow(void)
{
    uint8_t status;
    int err = i2c_reg_read_byte_dt(&accel_bus, REG_STATUS, &status);

    return err ? err : status & BIT(4) ? -EOVERFLOW : 0;
}

static int realign(void)
{
    int err = check_overflow();

    if (err && err != -EOVERFLOW)
        return err;
    return i2c_reg_update_byte_dt(&accel_bus, REG_CTRL, BIT(2), BIT(2));
}

static int drain(struct accel_sample *samples, size_t capacity)
{
    uint8_t raw[SAMPLES_PER_READ * SAMPLE_BYTES];
    int err = i2c_burst_read_dt(&accel_bus, REG_COUNT, raw, 2);

    if (err)
        return err;
    size_t total = MIN(sys_get_be16(raw) / SAMPLE_BYTES, capacity);
    for (size_t done = 0; done < total; done += SAMPLES_PER_READ) {
        size_t count = MIN(total - done, SAMPLES_PER_READ);

        err = i2c_burst_read_dt(&accel_bus, REG_DATA, raw, count * SAMPLE_BYTES);
        if (err)
            return err;
        for (const uint8_t *p = raw; count--; p += SAMPLE_BYTES)
            *samples++ = (struct accel_sample){sys_get_le16(p), sys_get_le16(p + 2), sys_get_le16(p + 4)};
    }
    err = check_overflow();
    return err ? err : (int)total;
}

int accel_read(struct accel_sample *samples, size_t capacity)
{
    int result = pending_error ? pending_error : drain(samples, capacity);

    /* Emptying the FIFO loses samples, so the call that does it returns an error too. */
    if (result < 0)
        pending_error = realign() ? result : 0;
    return result;
}
