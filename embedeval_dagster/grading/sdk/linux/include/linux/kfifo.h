#pragma once

#include <linux/kernel.h>

struct __kfifo { unsigned in, out, size, item_size; char *data; };
#define DECLARE_KFIFO(name, type, count) struct { struct __kfifo ring; type items[count]; } name
#define INIT_KFIFO(name) ((name).ring = __KFIFO_OF(name))
#define __KFIFO_OF(name)                                                                           \
    (struct __kfifo){0, 0, ARRAY_SIZE((name).items), sizeof((name).items[0]), (char *)(name).items}
#define DEFINE_KFIFO(name, type, count) DECLARE_KFIFO(name, type, count) = {__KFIFO_OF(name)}
#define DECLARE_KFIFO_PTR(name, type) struct { struct __kfifo ring; type *items; } name
struct kfifo { struct __kfifo ring; unsigned char *items; };

int __kfifo_alloc(struct __kfifo *ring, unsigned count, unsigned item_size, gfp_t flags);
#define kfifo_alloc(fifo, count, flags) __kfifo_alloc(&(fifo)->ring, count, sizeof((fifo)->items[0]), flags)
#define kfifo_free(fifo) (kfree((fifo)->ring.data), (fifo)->ring = (struct __kfifo){0})
#define kfifo_esize(fifo) ((fifo)->ring.item_size)
unsigned __kfifo_in(struct __kfifo *ring, const void *from, unsigned count);
unsigned __kfifo_out(struct __kfifo *ring, void *to, unsigned count, bool take);
int __kfifo_to_user(struct __kfifo *ring, void *to, unsigned long size, unsigned *copied);
#define kfifo_size(fifo) ((fifo)->ring.size)
#define kfifo_len(fifo) ((fifo)->ring.in - (fifo)->ring.out)
#define kfifo_avail(fifo) (kfifo_size(fifo) - kfifo_len(fifo))
#define kfifo_is_empty(fifo) (kfifo_len(fifo) == 0)
#define kfifo_is_full(fifo) (kfifo_avail(fifo) == 0)
#define kfifo_reset(fifo) ((fifo)->ring.in = (fifo)->ring.out = 0)
#define kfifo_reset_out(fifo) ((fifo)->ring.out = (fifo)->ring.in)
#define kfifo_skip_count(fifo, count) ((fifo)->ring.out += (count))
#define kfifo_skip(fifo) kfifo_skip_count(fifo, 1)
#define kfifo_in(fifo, from, count) __kfifo_in(&(fifo)->ring, from, count)
#define kfifo_out(fifo, to, count) __kfifo_out(&(fifo)->ring, to, count, true)
#define kfifo_out_peek(fifo, to, count) __kfifo_out(&(fifo)->ring, to, count, false)
#define kfifo_put(fifo, value) ({ typeof((fifo)->items[0]) __item = (value); kfifo_in(fifo, &__item, 1); })
#define kfifo_get(fifo, to) kfifo_out(fifo, to, 1)
#define kfifo_peek(fifo, to) kfifo_out_peek(fifo, to, 1)
#define kfifo_to_user(fifo, to, size, copied) __kfifo_to_user(&(fifo)->ring, to, size, copied)
#define __locked(lock, call) ({ guard(spinlock_irqsave)(lock); call; })
#define kfifo_in_spinlocked(fifo, from, count, lock) __locked(lock, kfifo_in(fifo, from, count))
#define kfifo_out_spinlocked(fifo, to, count, lock) __locked(lock, kfifo_out(fifo, to, count))
#define kfifo_in_locked kfifo_in_spinlocked
#define kfifo_out_locked kfifo_out_spinlocked
#define kfifo_is_empty_spinlocked(fifo, lock) __locked(lock, kfifo_is_empty(fifo))
