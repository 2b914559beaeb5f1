#pragma once

#include <zephyr/toolchain.h>

void(__ASSERT)(int holds);
void(__ASSERT_NO_MSG)(int holds);
#define __ASSERT(condition, ...) (__ASSERT)(!!(condition))
#define __ASSERT_NO_MSG(condition) (__ASSERT_NO_MSG)(!!(condition))
#define __ASSERT_EVAL(without, with, condition, ...)                                               \
    do {                                                                                           \
        with;                                                                                      \
        __ASSERT(condition);                                                                       \
    } while (0)
#define __ASSERT_ON 1
