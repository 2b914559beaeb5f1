#pragma once

#include <stdbool.h>

bool boot_guard_enter(void);
void boot_guard_clear(void);
