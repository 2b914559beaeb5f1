#pragma once

#include <stddef.h>

#include "stm32f7xx.h"

typedef enum { HAL_OK, HAL_ERROR, HAL_BUSY, HAL_TIMEOUT } HAL_StatusTypeDef;
typedef enum { HAL_UNLOCKED, HAL_LOCKED } HAL_LockTypeDef;

#define HAL_MAX_DELAY 0xFFFFFFFFU
#define UNUSED(value) (void)(value)
#define HAL_IS_BIT_SET(reg, bits) (((reg) & (bits)) == (bits))
#define HAL_IS_BIT_CLR(reg, bits) (((reg) & (bits)) == 0U)
#define ALIGN_32BYTES(declaration) declaration __attribute__((aligned(32)))
#define __weak __attribute__((weak))
#define __packed __attribute__((packed))
#define assert_param(condition) ((void)0U)
#define __HAL_UNLOCK(handle) ((handle)->Lock = HAL_UNLOCKED)
#define __HAL_LINKDMA(handle, field, dma) ((handle)->field = &(dma), (dma).Parent = (handle))
