#pragma once

#include <cmsis_core.h>
#include <stddef.h>

typedef struct {
    __IO uint32_t control; /* the flags below, and the buffer's length in bits 10:0 */
    __IO uint32_t buffer;
    __IO uint32_t reserved[2];
} eth_desc_t;

#define ETH_DESC_OWN (1u << 31)
#define ETH_DESC_MORE (1u << 30)

typedef struct {
    __IO uint32_t CR;
    __IO uint32_t LIST;
    __IO uint32_t COUNT;
    __O uint32_t POLL;
} ETH_Type;

#define ETH ((ETH_Type *)0x40028000u)
#define ETH_CR_START (1u << 13)
#define ETH_MIN_FRAME 14u
#define ETH_MAX_FRAME 1514u

void eth_tx_init(void);
int eth_send(const void *frame, size_t len);
