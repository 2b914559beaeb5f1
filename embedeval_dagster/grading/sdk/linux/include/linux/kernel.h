/* Types, helpers and logging. */
#pragma once

#include <linux/errno.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <ctype.h>
#include <limits.h>

typedef uint8_t u8, __u8;
typedef uint16_t u16, __u16, __le16, __be16, umode_t;
typedef uint32_t u32, __u32, __le32, __be32, dev_t, gfp_t, fmode_t, __poll_t;
typedef uint32_t dma_addr_t, phys_addr_t, resource_size_t;
typedef uint64_t u64, __u64, __aligned_u64;
typedef int8_t s8, __s8;
typedef int16_t s16, __s16;
typedef int32_t s32, __s32, ssize_t;
typedef int64_t s64, __s64, loff_t, ktime_t;
typedef unsigned long kernel_ulong_t, ulong;
typedef unsigned uint;

#define __user
#define __iomem
#define __force
#define __init
#define __exit
#define __must_check
#define __must_hold(lock)
#define __acquires(lock)
#define __releases(lock)
#define __read_mostly
#define __ro_after_init
#define __counted_by(member)
#define __always_inline inline
#define __exit_p(function) function
#define __maybe_unused __attribute__((unused))
#define __always_unused __attribute__((unused))
#define __packed __attribute__((packed))
#define __aligned(bytes) __attribute__((aligned(bytes)))
#define ____cacheline_aligned __aligned(32)
#define fallthrough __attribute__((fallthrough))
#define likely(x) (!!(x))
#define unlikely(x) (!!(x))

#define U8_MAX 0xff
#define U16_MAX 0xffff
#define U32_MAX 0xffffffffu
#define S8_MAX 127
#define S8_MIN (-128)
#define S16_MAX 32767
#define S16_MIN (-32768)
#define S32_MAX INT_MAX
#define S32_MIN INT_MIN
#define U64_MAX ULLONG_MAX
#define S64_MAX LLONG_MAX
#define S64_MIN LLONG_MIN
#define SSIZE_MAX INT_MAX
#define MILLI 1000ul
#define BITS_PER_BYTE 8
#define SZ_64 64
#define SZ_128 128
#define SZ_256 256
#define SZ_512 512
#define SZ_2K 2048
#define PAGE_SIZE 4096ul
#define SZ_1K 1024
#define SZ_4K 4096
#define BITS_PER_LONG 32
#define BIT(n) (1ul << (n))
#define BIT_ULL(n) (1ull << (n))
#define GENMASK(high, low) ((~0ul << (low)) & (~0ul >> (31 - (high))))
#define GENMASK_ULL(high, low) ((~0ull << (low)) & (~0ull >> (63 - (high))))
#define FIELD_MAX(mask) ((mask) >> __builtin_ctzll(mask))
#define FIELD_GET(mask, value) (((value) & (mask)) >> __builtin_ctzll(mask))
#define FIELD_PREP(mask, value) (((typeof(mask))(value) << __builtin_ctzll(mask)) & (mask))
#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))
#define ALIGN(x, to) (((x) + (to) - 1) & ~((typeof(x))(to) - 1))
#define IS_ALIGNED(x, to) (((x) & ((typeof(x))(to) - 1)) == 0)
#define DIV_ROUND_UP(x, by) (((x) + (by) - 1) / (by))
#define DIV_ROUND_CLOSEST(x, by)                                                                   \
    ({ __auto_type __x = (x); __auto_type __by = (by);                                             \
       (__x > 0) == (__by > 0) || (typeof(__x))-1 > 0 ? (__x + __by / 2) / __by                    \
                                                      : (__x - __by / 2) / __by; })
#define round_up(x, to) ALIGN(x, to)
#define round_down(x, to) ((x) & ~((typeof(x))(to) - 1))
#define rounddown(x, to) ((x) - (x) % (to))
#define roundup(x, to) (DIV_ROUND_UP(x, to) * (to))
#define ALIGN_DOWN round_down
#define DIV_ROUND_UP_ULL(x, by) DIV_ROUND_UP((u64)(x), by)
#define DIV_ROUND_CLOSEST_ULL(x, by) DIV_ROUND_CLOSEST((u64)(x), by)
#define is_power_of_2(x) (__builtin_popcountl(x) == 1)
#define hweight32(x) __builtin_popcount(x)
#define array_index_nospec(index, size) ({ __auto_type __index = (index); __index < (size) ? __index : 0; })
#define CIRC_CNT(head, tail, size) (((head) - (tail)) & ((size) - 1))
#define CIRC_SPACE(head, tail, size) CIRC_CNT(tail, (head) + 1, size)
#define __PASTE_(a, b) a##b
#define __PASTE(a, b) __PASTE_(a, b)
#define __pick_as(a, than, b, x, y) ({ __auto_type x = (a); __auto_type y = (b); x than y ? x : y; })
#define __pick(a, than, b) __pick_as(a, than, b, __PASTE(__a, __COUNTER__), __PASTE(__b, __COUNTER__))
#define min(a, b) __pick(a, <, b)
#define max(a, b) __pick(a, >, b)
#define min3(a, b, c) min(min(a, b), c)
#define max3(a, b, c) max(max(a, b), c)
#define umin(a, b) min((a) + 0ull, (b) + 0ull)
#define umax(a, b) max((a) + 0ull, (b) + 0ull)
#define min_t(type, a, b) min((type)(a), (type)(b))
#define max_t(type, a, b) max((type)(a), (type)(b))
#define clamp(x, low, high) min(max(x, low), high)
#define clamp_t(type, x, low, high) clamp((type)(x), (type)(low), (type)(high))
#define clamp_val(x, low, high) clamp_t(typeof(x), x, low, high)
#define swap(a, b) ({ __auto_type __kept = (a); (a) = (b); (b) = __kept; })
#define abs(x) ({ __auto_type __value = (x); __value < 0 ? -__value : __value; })
#define container_of(pointer, type, member) ((type *)((char *)(pointer) - offsetof(type, member)))
#define sizeof_field(type, member) sizeof(((type *)0)->member)
#define check_add_overflow(a, b, sum) __builtin_add_overflow(a, b, sum)
#define check_mul_overflow(a, b, product) __builtin_mul_overflow(a, b, product)
#define array_size(a, b) ({ size_t __size; check_mul_overflow(a, b, &__size) ? SIZE_MAX : __size; })
#define check_sub_overflow(a, b, difference) __builtin_sub_overflow(a, b, difference)
#define size_mul array_size
#define size_add(a, b) ({ size_t __sum; check_add_overflow(a, b, &__sum) ? SIZE_MAX : __sum; })
#define flex_array_size(at, member, count) array_size(count, sizeof(*(at)->member))
#define struct_size(at, member, count) size_add(sizeof(*(at)), flex_array_size(at, member, count))
#define offsetofend(type, member) (offsetof(type, member) + sizeof_field(type, member))
#define static_assert(condition, ...) _Static_assert(condition, #condition)
#define BUILD_BUG_ON(condition) _Static_assert(!(condition), #condition)
#define WARN_ON(condition) (!!(condition))
#define WARN_ON_ONCE(condition) (!!(condition))
#define WARN(condition, ...) (!!(condition))
#define WARN_ONCE WARN
#define BUG() __builtin_trap()
#define BUG_ON(condition) ((condition) ? BUG() : (void)0)
#define lower_32_bits(x) ((u32)(x))
#define upper_32_bits(x) ((u32)((u64)(x) >> 32))
#define sign_extend32(value, bit) ((s32)((u32)(value) << (31 - (bit))) >> (31 - (bit)))
#define div_u64(a, b) ((u64)(a) / (u32)(b))
#define div_s64(a, b) ((s64)(a) / (s32)(b))
#define div64_u64(a, b) ((u64)(a) / (u64)(b))
#define div64_s64(a, b) ((s64)(a) / (s64)(b))
#define do_div(n, by) ({ u32 __by = (by), __rest = (n) % __by; (n) /= __by; __rest; })
#define swab32(x) __builtin_bswap32(x)
#define swab16(x) __builtin_bswap16(x)
#define cpu_to_le16(x) ((u16)(x))
#define cpu_to_le32(x) ((u32)(x))
#define le16_to_cpu(x) ((u16)(x))
#define le32_to_cpu(x) ((u32)(x))
#define cpu_to_be16(x) __builtin_bswap16(x)
#define cpu_to_be32(x) __builtin_bswap32(x)
#define be16_to_cpu(x) __builtin_bswap16(x)
#define be32_to_cpu(x) __builtin_bswap32(x)

#define barrier() __asm__ volatile("" : : : "memory")
#define mb() barrier()
#define rmb() barrier()
#define wmb() barrier()
#define smp_mb() barrier()
#define smp_rmb() barrier()
#define smp_wmb() barrier()
#define smp_mb__before_atomic() barrier()
#define smp_mb__after_atomic() barrier()
#define dma_rmb() barrier()
#define dma_wmb() barrier()
#define cpu_relax() barrier()
#define READ_ONCE(x) (*(const volatile typeof(x) *)&(x))
#define WRITE_ONCE(x, value) (*(volatile typeof(x) *)&(x) = (value))
#define smp_load_acquire(at) __atomic_load_n(at, __ATOMIC_ACQUIRE)
#define smp_store_release(at, value) __atomic_store_n(at, value, __ATOMIC_RELEASE)

#define ERR_PTR(error) ((void *)(long)(error))
#define ERR_CAST(pointer) ((void *)(pointer))
#define PTR_ERR(pointer) ((long)(pointer))
static inline bool IS_ERR(const volatile void *p) { return (unsigned long)p >= -4095ul; }
static inline bool IS_ERR_OR_NULL(const void *p) { return !p || IS_ERR(p); }
static inline int PTR_ERR_OR_ZERO(const void *p) { return IS_ERR(p) ? PTR_ERR(p) : 0; }

#define KERN_ERR ""
#define KERN_WARNING ""
#define KERN_INFO ""
#define KERN_DEBUG ""
int printk(const char *format, ...);
#define pr_err(...) printk(__VA_ARGS__)
#define pr_err_ratelimited(...) printk(__VA_ARGS__)
#define pr_err_once(...) printk(__VA_ARGS__)
#define pr_warn(...) printk(__VA_ARGS__)
#define pr_warn_ratelimited(...) printk(__VA_ARGS__)
#define pr_warn_once(...) printk(__VA_ARGS__)
#define pr_notice(...) printk(__VA_ARGS__)
#define pr_info(...) printk(__VA_ARGS__)
#define pr_info_ratelimited(...) printk(__VA_ARGS__)
#define pr_crit(...) printk(__VA_ARGS__)
#define pr_debug(...) printk(__VA_ARGS__)
#define pr_debug_ratelimited(...) printk(__VA_ARGS__)
#define pr_debug_once(...) printk(__VA_ARGS__)
int sprintf(char *to, const char *format, ...);
int snprintf(char *to, size_t size, const char *format, ...);
int scnprintf(char *to, size_t size, const char *format, ...);
int sscanf(const char *text, const char *format, ...);
int kstrtoint(const char *text, unsigned base, int *result);
int kstrtouint(const char *text, unsigned base, unsigned *result);
#define kstrtol(text, base, result) kstrtoint(text, base, (int *)(result))
#define kstrtoul(text, base, result) kstrtouint(text, base, (unsigned *)(result))
#define kstrtos32 kstrtoint
#define kstrtou32 kstrtouint
int kstrtoll(const char *text, unsigned base, long long *result);
#define kstrtos64 kstrtoll
int kstrtobool(const char *text, bool *result);
#define __kstrto(text, base, result, type)                                                         \
    ({ int __wide, __error = kstrtoint(text, base, &__wide) ?: (type)__wide == __wide ? 0 : -ERANGE; \
       if (!__error) *(result) = __wide;                                                           \
       __error; })
#define kstrtou8(text, base, result) __kstrto(text, base, result, u8)
#define kstrtou16(text, base, result) __kstrto(text, base, result, u16)
#define kstrtos16(text, base, result) __kstrto(text, base, result, s16)
bool sysfs_streq(const char *a, const char *b);
void *memchr_inv(const void *bytes, int value, size_t size);
ssize_t __strscpy(char *to, const char *from, size_t size, bool pad);
#define __size_or(to, size, ...) size
#define strscpy(to, from, ...) __strscpy(to, from, __size_or(to __VA_OPT__(,) __VA_ARGS__, sizeof(to)), 0)
#define strscpy_pad(to, from, ...) __strscpy(to, from, __size_or(to __VA_OPT__(,) __VA_ARGS__, sizeof(to)), 1)

#define GFP_ATOMIC 0u
#define GFP_NOWAIT 0u
#define GFP_KERNEL 1u
#define GFP_DMA 2u
#define GFP_DMA32 2u
#define __GFP_ZERO 4u
#define __GFP_NOWARN 8u
#define ARCH_DMA_MINALIGN 32
void *kmalloc(size_t size, gfp_t flags);
void *kzalloc(size_t size, gfp_t flags);
void *kmemdup(const void *from, size_t size, gfp_t flags);
void kfree(const void *block);
#define kcalloc(count, size, flags) kzalloc(array_size(count, size), flags)
#define kmalloc_array(count, size, flags) kmalloc(array_size(count, size), flags)
#define kvmalloc kmalloc
#define kvzalloc kzalloc
#define kvmalloc_array kmalloc_array
#define kvcalloc kcalloc
#define vmalloc(size) kmalloc(size, GFP_KERNEL)
#define vzalloc(size) kzalloc(size, GFP_KERNEL)
#define vfree kfree
#define kvfree kfree
#define kfree_sensitive kfree
static inline void __free_kfree(void *at) { if (!IS_ERR(*(void **)at)) kfree(*(void **)at); }
#define __free_kvfree __free_kfree
#define __free(how) __attribute__((cleanup(__free_##how)))
#define no_free_ptr(pointer) ({ __auto_type __kept = (pointer); (pointer) = NULL; __kept; })
#define return_ptr(pointer) return no_free_ptr(pointer)

struct module;
extern struct module __this_module;
#define THIS_MODULE (&__this_module)
#define KBUILD_MODNAME "module"
#define module_init(function) int init_module(void) { return function(); }
#define module_exit(function) void cleanup_module(void) { function(); }
#define module_driver(driver, add, drop)                                                           \
    int init_module(void) { return add(&(driver)); }                                               \
    void cleanup_module(void) { drop(&(driver)); }
#define try_module_get(module) true
#define __module_get(module) ((void)0)
#define module_put(module) ((void)0)
#define MODULE_LICENSE(text)
#define MODULE_AUTHOR(text)
#define MODULE_DESCRIPTION(text)
#define MODULE_VERSION(text)
#define MODULE_ALIAS(text)
#define MODULE_DEVICE_TABLE(bus, table)
#define MODULE_PARM_DESC(name, text)
#define module_param(name, type, mode)
#define EXPORT_SYMBOL(name)
#define EXPORT_SYMBOL_GPL(name)

#include <linux/atomic.h>
#include <linux/ktime.h>
#include <linux/pm.h>
#include <linux/list.h>
#include <linux/sched.h>
#include <linux/workqueue.h>
#include <linux/device.h>
#include <linux/fs.h>
