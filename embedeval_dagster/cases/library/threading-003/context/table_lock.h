#pragma once

#include <stdbool.h>
#include <stdint.h>

int table_lock_init(void);
bool table_read_lock(uint32_t timeout_ms);
void table_read_unlock(void);
bool table_write_lock(uint32_t timeout_ms);
void table_write_unlock(void);
