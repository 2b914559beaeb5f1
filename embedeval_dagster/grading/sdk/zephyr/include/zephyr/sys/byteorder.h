#pragma once

#include <string.h>
#include <zephyr/sys/__assert.h>
#include <zephyr/types.h>

#define BSWAP_16(x) ((uint16_t)__builtin_bswap16(x))
#define BSWAP_24(x) (BSWAP_32(x) >> 8)
#define BSWAP_32(x) ((uint32_t)__builtin_bswap32(x))
#define BSWAP_48(x) (BSWAP_64(x) >> 16)
#define BSWAP_64(x) ((uint64_t)__builtin_bswap64(x))

#define sys_le16_to_cpu(x) (x)
#define sys_cpu_to_le16(x) (x)
#define sys_be16_to_cpu(x) BSWAP_16(x)
#define sys_cpu_to_be16(x) BSWAP_16(x)
#define sys_le24_to_cpu(x) (x)
#define sys_cpu_to_le24(x) (x)
#define sys_be24_to_cpu(x) BSWAP_24(x)
#define sys_cpu_to_be24(x) BSWAP_24(x)
#define sys_le32_to_cpu(x) (x)
#define sys_cpu_to_le32(x) (x)
#define sys_be32_to_cpu(x) BSWAP_32(x)
#define sys_cpu_to_be32(x) BSWAP_32(x)
#define sys_le48_to_cpu(x) (x)
#define sys_cpu_to_le48(x) (x)
#define sys_be48_to_cpu(x) BSWAP_48(x)
#define sys_cpu_to_be48(x) BSWAP_48(x)
#define sys_le64_to_cpu(x) (x)
#define sys_cpu_to_le64(x) (x)
#define sys_be64_to_cpu(x) BSWAP_64(x)
#define sys_cpu_to_be64(x) BSWAP_64(x)

#define Z_BYTE_ORDER(order, bits, type, place)                                                     \
    static inline type sys_get_##order##bits(const uint8_t *from)                                  \
    {                                                                                              \
        type value = 0;                                                                            \
        for (int i = 0; i < bits / 8; i++)                                                         \
            value |= (type)from[place] << 8 * i;                                                   \
        return value;                                                                              \
    }                                                                                              \
    static inline void sys_put_##order##bits(type value, uint8_t *to)                              \
    {                                                                                              \
        for (int i = 0; i < bits / 8; i++)                                                         \
            to[place] = value >> 8 * i;                                                            \
    }
#define Z_BYTE_ORDERS(bits, type)                                                                  \
    Z_BYTE_ORDER(le, bits, type, i) Z_BYTE_ORDER(be, bits, type, bits / 8 - 1 - i)

Z_BYTE_ORDERS(16, uint16_t)
Z_BYTE_ORDERS(24, uint32_t)
Z_BYTE_ORDERS(32, uint32_t)
Z_BYTE_ORDERS(40, uint64_t)
Z_BYTE_ORDERS(48, uint64_t)
Z_BYTE_ORDERS(64, uint64_t)

void sys_memcpy_swap(void *to, const void *from, size_t length);
void sys_mem_swap(void *buffer, size_t length);
