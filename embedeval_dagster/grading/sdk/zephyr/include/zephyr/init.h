#pragma once

#include <zephyr/toolchain.h>
#include <zephyr/types.h>

/* Constructor priorities: each level holds 1,000 of them, and static threads start last. */
#define Z_INIT_EARLY 1000
#define Z_INIT_PRE_KERNEL_1 2000
#define Z_INIT_PRE_KERNEL_2 3000
#define Z_INIT_POST_KERNEL 4000
#define Z_INIT_APPLICATION 5000
#define Z_INIT_THREADS 6000

#define SYS_INIT_NAMED(name, function, level, priority)                                            \
    static __attribute__((constructor(Z_INIT_##level + (priority)))) void z_init_##name(void)      \
    {                                                                                              \
        (void)function();                                                                          \
    }
#define SYS_INIT(function, level, priority) SYS_INIT_NAMED(function, function, level, priority)
