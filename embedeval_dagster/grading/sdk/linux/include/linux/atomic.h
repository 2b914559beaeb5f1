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

#define test_bit(n, words) (!!(READ_ONCE((words)[(n) / 32]) & BIT((n) % 32)))
#define test_and_set_bit(n, words) (!!(__sync_fetch_and_or((words) + (n) / 32, BIT((n) % 32)) & BIT((n) % 32)))
#define test_and_clear_bit(n, words) (!!(__sync_fetch_and_and((words) + (n) / 32, ~BIT((n) % 32)) & BIT((n) % 32)))
#define set_bit(n, words) ((void)test_and_set_bit(n, words))
#define clear_bit(n, words) ((void)test_and_clear_bit(n, words))

typedef atomic_t refcount_t;
#define refcount_set atomic_set
#define refcount_read atomic_read
#define refcount_inc atomic_inc
#define refcount_dec_and_test atomic_dec_and_test

struct kref { refcount_t refcount; };
static inline void kref_init(struct kref *kref) { refcount_set(&kref->refcount, 1); }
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
