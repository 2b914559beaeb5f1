#pragma once

#include <zephyr/kernel.h>

void sys_rand_get(void *to, size_t length);
int sys_csrand_get(void *to, size_t length);
uint8_t sys_rand8_get(void);
uint16_t sys_rand16_get(void);
uint32_t sys_rand32_get(void);
uint64_t sys_rand64_get(void);
