#include <errno.h>
#include <stdbool.h>

#include "eeprom.h"

#define DEVICE(address) ((0x50 + ((address) >> 8)) << 1)

static bool in_range(size_t address, size_t len)
{
    return address <= EEPROM_SIZE && len <= EEPROM_SIZE - address;
}

static size_t up_to_boundary(size_t address, size_t len, size_t unit)
{
    size_t room = unit - address % unit;
    return len < room ? len : room;
}

static int wait_until_programmed(void)
{
    return HAL_I2C_IsDeviceReady(&hi2c1, DEVICE(0), 10, 5) == HAL_OK ? 0 : -EIO;
}

int eeprom_read(size_t address, void *data, size_t len)
{
    if (!in_range(address, len))
        return -EINVAL;
    for (uint8_t *to = data; len;) {
        size_t size = up_to_boundary(address, len, 256);
        if (HAL_I2C_Mem_Read(&hi2c1, DEVICE(address), address & 0xff, I2C_MEMADD_SIZE_8BIT, to,
                             size, 50) != HAL_OK)
            return -EIO;
        to += size, address += size, len -= size;
    }
    return 0;
}

int eeprom_write(size_t address, const void *data, size_t len)
{
    int result = 0;

    if (!in_range(address, len))
        return -EINVAL;
    HAL_GPIO_WritePin(GPIOB, GPIO_PIN_5, GPIO_PIN_RESET);
    for (uint8_t *from = (uint8_t *)data; len && result == 0;) {
        size_t size = up_to_boundary(address, len, 16);
        HAL_StatusTypeDef status = HAL_I2C_Mem_Write(&hi2c1, DEVICE(address), address & 0xff,
                                                     I2C_MEMADD_SIZE_8BIT, from, size, 20);
        result = status == HAL_OK ? wait_until_programmed() : -EIO;
        from += size, address += size, len -= size;
    }
    HAL_GPIO_WritePin(GPIOB, GPIO_PIN_5, GPIO_PIN_SET);
    return result;
}
