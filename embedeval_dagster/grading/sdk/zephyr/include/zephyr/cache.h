#pragma once

#include <zephyr/kernel.h>

int sys_cache_data_flush_range(void *addr, size_t size);
int sys_cache_data_invd_range(void *addr, size_t size);
int sys_cache_data_flush_and_invd_range(void *addr, size_t size);
int sys_cache_data_flush_all(void);
int sys_cache_data_invd_all(void);
int sys_cache_data_flush_and_invd_all(void);
void sys_cache_data_enable(void);
void sys_cache_data_disable(void);

static inline size_t sys_cache_data_line_size_get(void) { return CONFIG_DCACHE_LINE_SIZE; }
