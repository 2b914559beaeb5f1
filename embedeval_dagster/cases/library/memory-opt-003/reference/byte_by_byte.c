#include <zephyr/kernel.h>

#include "dump.h"

static K_SEM_DEFINE(port_free, 1, 1);

static void put(char character)
{
    port_write(&character, 1);
}

static void put_hex(uint32_t value, int digits)
{
    while (digits--)
        put("0123456789abcdef"[value >> 4 * digits & 15]);
}

int dump_send(uint32_t offset, size_t length)
{
    uint32_t crc = ~0u;
    uint8_t byte;
    int result = 0;

    k_sem_take(&port_free, K_FOREVER);
    while (length-- && !(result = store_read(offset++, &byte, 1))) {
        put_hex(byte, 2);
        crc ^= byte;
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320 : 0);
    }
    put(result ? '!' : '*');
    if (!result)
        put_hex(~crc, 8);
    put('\n');
    k_sem_give(&port_free);
    return result;
}
