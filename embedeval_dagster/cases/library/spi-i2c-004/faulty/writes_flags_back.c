#include <errno.h>
#include <zephyr/kernel.h>

#include "pmic.h"

#define UNKNOWN (-1)

static K_MUTEX_DEFINE(lock);
static int selected = UNKNOWN;

static int select_page(uint8_t page)
{
    if (selected == page)
        return 0;

    int err = i2c_reg_write_byte_dt(&pmic_bus, 0x00, page);
    selected = err ? UNKNOWN : page;
    return err;
}

int pmic_read(uint8_t page, uint8_t reg, uint8_t *value)
{
    if (page > 3 || reg == 0)
        return -EINVAL;

    k_mutex_lock(&lock, K_FOREVER);
    int err = select_page(page);
    if (!err)
        err = i2c_reg_read_byte_dt(&pmic_bus, reg, value);
    k_mutex_unlock(&lock);
    return err;
}

int pmic_update(uint8_t page, uint8_t reg, uint8_t mask, uint8_t value)
{
    uint8_t old;

    k_mutex_lock(&lock, K_FOREVER);
    int err = pmic_read(page, reg, &old);
    if (!err)
        err = i2c_reg_write_byte_dt(&pmic_bus, reg, (old & ~mask) | (value & mask));
    k_mutex_unlock(&lock);
    return err;
}
