#include <linux/kernel.h>
#ifndef __LINUX_ATOMIC
#define __LINUX_ATOMIC

typedef struct { int counter; } atomic_t;
#define ATOMIC_INIT(value) {value}
#define xchg(at, value) __atomic_exchange_n(at, value, __ATOMIC_SEQ_CST)
#define cmpxchg(at, old, value) __sync_val_compare_and_swap(at, old, value)
#define atomic_read(v) READ_ONCE((v)->counter)
#define atomic_set(v, value) WRITE_ONCE((v)->counter, value)
#define atomic_add_return(n, v) __sync_add_and_fetch(&(v)->counter, n)
#define atomic_add(n, v) atomic_add_return(n, v)
#define atomic_sub(n, v) atomic_add(-(n), v)
#define atomic_inc(v) atomic_add(1, v)
#define atomic_dec(v) atomic_add(-1, v)
#define atomic_or(bits, v) __sync_or_and_fetch(&(v)->counter, bits)
#define atomic_inc_return(v) atomic_inc(v)
#define atomic_dec_return(v) atomic_dec(v)
#define atomic_dec_and_test(v) (atomic_dec(v) == 0)
#define atomic_xchg(v, value) xchg(&(v)->counter, value)
#define atomic_cmpxchg(v, old, value) cmpxchg(&(v)->counter, old, value)
#define atomic_sub_return(n, v) atomic_sub(n, v)
#define atomic_fetch_add(n, v) __sync_fetch_and_add(&(v)->counter, n)
#define atomic_fetch_inc(v) atomic_fetch_add(1, v)
#define atomic_read_acquire(v) smp_load_acquire(&(v)->counter)
#define atomic_set_release(v, value) smp_store_release(&(v)->counter, value)
typedef struct { long counter; } atomic_long_t;
#define ATOMIC_LONG_INIT ATOMIC_INIT
#define atomic_long_read atomic_read
#define atomic_long_set atomic_set
#define atomic_long_add atomic_add
#define atomic_long_inc atomic_inc

typedef struct { s64 counter; } atomic64_t;
#define ATOMIC64_INIT ATOMIC_INIT
s64 atomic64_read(const atomic64_t *v);
void atomic64_set(atomic64_t *v, s64 value);
s64 atomic64_add_return(s64 n, atomic64_t *v);
#define atomic64_add atomic64_add_return
#define atomic64_inc(v) atomic64_add(1, v)
#define atomic64_inc_return atomic64_inc

#define DECLARE_BITMAP(name, bits) unsigned long name[DIV_ROUND_UP(bits, 32)]
#define test_bit(n, words) (!!(READ_ONCE((words)[(n) / 32]) & BIT((n) % 32)))
#define test_and_set_bit(n, words) (!!(__sync_fetch_and_or((words) + (n) / 32, BIT((n) % 32)) & BIT((n) % 32)))
#define test_and_clear_bit(n, words) (!!(__sync_fetch_and_and((words) + (n) / 32, ~BIT((n) % 32)) & BIT((n) % 32)))
#define set_bit(n, words) ((void)test_and_set_bit(n, words))
#define clear_bit(n, words) ((void)test_and_clear_bit(n, words))
#define test_and_set_bit_lock test_and_set_bit
#define clear_bit_unlock clear_bit

typedef atomic_t refcount_t;
#define refcount_set atomic_set
#define refcount_read atomic_read
#define refcount_inc atomic_inc
#define refcount_dec_and_test atomic_dec_and_test

struct kref { refcount_t refcount; };
static inline void kref_init(struct kref *kref) { refcount_set(&kref->refcount, 1); }
#define kref_read(kref) refcount_read(&(kref)->refcount)
static inline void kref_get(struct kref *kref) { refcount_inc(&kref->refcount); }

static inline int kref_get_unless_zero(struct kref *kref)
{
    for (int seen; (seen = refcount_read(&kref->refcount));)
        if (atomic_cmpxchg(&kref->refcount, seen, seen + 1) == seen)
            return 1;
    return 0;
}

static inline int kref_put(struct kref *kref, void (*release)(struct kref *))
{
    if (!refcount_dec_and_test(&kref->refcount))
        return 0;
    release(kref);
    return 1;
}

#endif
