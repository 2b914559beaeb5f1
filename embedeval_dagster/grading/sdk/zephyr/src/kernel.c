/* The kernel's one public variable, and the utilities of sys/ that run on the CPU. */
#include <zephyr/kernel.h>
#include <zephyr/sys/byteorder.h>
#include <zephyr/sys/crc.h>

struct k_work_q k_sys_work_q;

void sys_memcpy_swap(void *to, const void *from, size_t length)
{
    for (size_t i = 0; i < length; i++)
        ((uint8_t *)to)[i] = ((const uint8_t *)from)[length - 1 - i];
}

void sys_mem_swap(void *buffer, size_t length)
{
    uint8_t *bytes = buffer;
    for (size_t i = 0; i < length / 2; i++) {
        uint8_t kept = bytes[i];
        bytes[i] = bytes[length - 1 - i];
        bytes[length - 1 - i] = kept;
    }
}

int char2hex(char character, uint8_t *value)
{
    bool digit = IN_RANGE(character, '0', '9');
    if (!digit && !IN_RANGE(character | 32, 'a', 'f'))
        return -EINVAL;
    *value = digit ? character - '0' : (character | 32) - 'a' + 10;
    return 0;
}

int hex2char(uint8_t value, char *character)
{
    if (value > 15)
        return -EINVAL;
    *character = "0123456789abcdef"[value];
    return 0;
}

size_t bin2hex(const uint8_t *from, size_t length, char *hex, size_t size)
{
    if (size < 2 * length + 1)
        return 0;
    for (size_t i = 0; i < 2 * length; i++)
        hex2char(i % 2 ? from[i / 2] & 15 : from[i / 2] >> 4, &hex[i]);
    hex[2 * length] = '\0';
    return 2 * length;
}

size_t hex2bin(const char *hex, size_t length, uint8_t *to, size_t size)
{
    size_t padding = length % 2, bytes = length / 2 + padding;
    if (size < bytes)
        return 0;
    memset(to, 0, bytes);
    for (size_t i = 0; i < length; i++) {
        uint8_t nibble, *byte = &to[(i + padding) / 2];
        if (char2hex(hex[i], &nibble))
            return 0;
        *byte = *byte << 4 | nibble;
    }
    return bytes;
}

static uint32_t lsb_first(uint32_t polynomial, uint32_t crc, const uint8_t *data, size_t length)
{
    while (length--) {
        crc ^= *data++;
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? polynomial : 0);
    }
    return crc;
}

static uint32_t msb_first(int width, uint32_t polynomial, uint32_t crc, const uint8_t *data,
                          size_t length)
{
    while (length--) {
        crc ^= *data++ << (width - 8);
        for (int bit = 0; bit < 8; bit++)
            crc = crc << 1 ^ (crc >> (width - 1) & 1 ? polynomial : 0);
    }
    return crc;
}

uint8_t crc8(const uint8_t *data, size_t length, uint8_t polynomial, uint8_t seed, bool reversed)
{
    return reversed ? lsb_first(polynomial, seed, data, length)
                    : msb_first(8, polynomial, seed, data, length);
}

uint16_t crc16(uint16_t polynomial, uint16_t seed, const uint8_t *data, size_t length)
{
    return msb_first(16, polynomial, seed, data, length);
}

uint16_t crc16_reflect(uint16_t polynomial, uint16_t seed, const uint8_t *data, size_t length)
{
    return lsb_first(polynomial, seed, data, length);
}

uint8_t crc7_be(uint8_t seed, const uint8_t *data, size_t n) { return crc8(data, n, 0x12, seed, false); }
uint8_t crc8_ccitt(uint8_t seed, const void *data, size_t n) { return crc8(data, n, 0x07, seed, false); }
uint8_t crc8_rohc(uint8_t seed, const void *data, size_t n) { return crc8(data, n, 0xE0, seed, true); }
uint16_t crc16_ccitt(uint16_t seed, const uint8_t *data, size_t n) { return crc16_reflect(0x8408, seed, data, n); }
uint16_t crc16_itu_t(uint16_t seed, const uint8_t *data, size_t n) { return crc16(0x1021, seed, data, n); }
uint16_t crc16_ansi(const uint8_t *data, size_t n) { return crc16_reflect(0xA001, 0xFFFF, data, n); }
uint32_t crc32_ieee(const uint8_t *data, size_t n) { return crc32_ieee_update(0, data, n); }

uint32_t crc32_ieee_update(uint32_t crc, const uint8_t *data, size_t length)
{
    return ~lsb_first(0xEDB88320, ~crc, data, length);
}

uint32_t crc32_c(uint32_t crc, const uint8_t *data, size_t length, bool first, bool last)
{
    crc = lsb_first(0x82F63B78, first ? ~0u : crc, data, length);
    return last ? ~crc : crc;
}
