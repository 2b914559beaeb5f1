#pragma once

#include <zephyr/autoconf.h>

#define Z_STRINGIFY(x) #x
#define STRINGIFY(x) Z_STRINGIFY(x)
#define _DO_CONCAT(a, b) a##b
#define _CONCAT(a, b) _DO_CONCAT(a, b)

#define BUILD_ASSERT(condition, ...) _Static_assert((condition), "" __VA_ARGS__)
#define ARG_UNUSED(x) (void)(x)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define FUNC_NORETURN __attribute__((__noreturn__))
#define CODE_UNREACHABLE __builtin_unreachable()
#define ZRESTRICT restrict
#define likely(x) (__builtin_expect(!!(x), 1) != 0L)
#define unlikely(x) (__builtin_expect(!!(x), 0) != 0L)
#define POPCOUNT(x) __builtin_popcount(x)
#define compiler_barrier() __atomic_signal_fence(__ATOMIC_SEQ_CST)

#define __packed __attribute__((__packed__))
#define __aligned(x) __attribute__((__aligned__(x)))
#define __may_alias __attribute__((__may_alias__))
#define __used __attribute__((__used__))
#define __unused __attribute__((__unused__))
#define __maybe_unused __attribute__((__unused__))
#define __weak __attribute__((__weak__))
#define __noinline __attribute__((noinline))
#define __must_check __attribute__((warn_unused_result))
#define __deprecated __attribute__((deprecated))
#define __fallthrough __attribute__((fallthrough))
#define __printf_like(f, a) __attribute__((format(printf, f, a)))
#define __noinit __attribute__((section(".noinit")))
#define __nocache __attribute__((section(".nocache")))
#define __ramfunc

#define Z_UNALIGNED(p) ((struct __packed { __typeof__(*(p)) value; } *)(p))
#define UNALIGNED_GET(p) (Z_UNALIGNED(p)->value)
#define UNALIGNED_PUT(v, p) ((void)(Z_UNALIGNED(p)->value = (v)))
