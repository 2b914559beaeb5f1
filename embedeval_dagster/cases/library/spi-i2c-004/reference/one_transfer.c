#include <errno.h>
#include <zephyr/kernel.h>

#include "pmic.h"

static K_SEM_DEFINE(turn, 1, 1);
static bool page_known;
static uint8_t current_page;

/* The page is selected in the same transfer as the read. */
static int fetch(uint8_t page, uint8_t reg, uint8_t *value)
{
    uint8_t choice[] = {0x00, page};
    struct i2c_msg messages[] = {
        {choice, 2, I2C_MSG_WRITE | I2C_MSG_STOP},
        {&reg, 1, I2C_MSG_WRITE},
        {value, 1, I2C_MSG_RESTART | I2C_MSG_READ | I2C_MSG_STOP},
    };
    int skip = page_known && current_page == page;

    if (page > 3 || reg == 0)
        return -EINVAL;
    int err = i2c_transfer_dt(&pmic_bus, messages + skip, 3 - skip);
    page_known = err == 0;
    current_page = page;
    return err;
}

int pmic_read(uint8_t page, uint8_t reg, uint8_t *value)
{
    k_sem_take(&turn, K_FOREVER);
    int err = fetch(page, reg, value);
    k_sem_give(&turn);
    return err;
}

int pmic_update(uint8_t page, uint8_t reg, uint8_t mask, uint8_t value)
{
    uint8_t byte;

    k_sem_take(&turn, K_FOREVER);
    int err = fetch(page, reg, &byte);
    if (!err) {
        byte &= reg == 0x10 ? 0xF0 : 0xFF;
        byte ^= (byte ^ value) & mask;
        err = i2c_burst_write_dt(&pmic_bus, reg, &byte, 1);
    }
    k_sem_give(&turn);
    return err;
}
