#include <errno.h>
#include <string.h>

#include "eeprom.h"

static int each_page(size_t address, uint8_t *in, const uint8_t *out, size_t len)
{
    if ((uint64_t)address + len > EEPROM_SIZE)
        return -EINVAL;
    for (size_t done = 0, size; done < len; done += size) {
        size_t at = address + done;
        uint16_t device = 0xa0 | (at >> 7 & 0x0e);
        uint8_t message[17] = {at};

        size = 16 - at % 16 < len - done ? 16 - at % 16 : len - done;
        if (out)
            memcpy(message + 1, out + done, size);
        if (HAL_I2C_Master_Transmit(&hi2c1, device, message, out ? 1 + size : 1, 10) != HAL_OK)
            return -EIO;
        if (out)
            HAL_Delay(5);
        else if (HAL_I2C_Master_Receive(&hi2c1, device, in + done, size, 10) != HAL_OK)
            return -EIO;
    }
    return 0;
}

int eeprom_read(size_t address, void *data, size_t len)
{
    return each_page(address, data, NULL, len);
}

int eeprom_write(size_t address, const void *data, size_t len)
{
    GPIOB->BSRR = GPIO_PIN_5 << 16;
    int result = each_page(address, NULL, data, len);
    GPIOB->BSRR = GPIO_PIN_5;
    return result;
}
