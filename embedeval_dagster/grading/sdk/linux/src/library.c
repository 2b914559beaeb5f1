#include <linux/kfifo.h>

struct module { int unused; } __this_module;

s64 atomic64_add_return(s64 n, atomic64_t *v)
{
    unsigned long flags = __local_irq(true);
    s64 sum = v->counter += n;
    local_irq_restore(flags);
    return sum;
}

s64 atomic64_read(const atomic64_t *v)
{
    return atomic64_add_return(0, (atomic64_t *)v);
}

void atomic64_set(atomic64_t *v, s64 value)
{
    unsigned long flags = __local_irq(true);
    v->counter = value;
    local_irq_restore(flags);
}

void *memchr_inv(const void *bytes, int value, size_t size)
{
    for (const u8 *at = bytes; size--; at++)
        if (*at != (u8)value)
            return (void *)at;
    return NULL;
}

ssize_t __strscpy(char *to, const char *from, size_t size, bool pad)
{
    if (!size)
        return -E2BIG;
    size_t length = strnlen(from, size - 1);
    memcpy(to, from, length);
    memset(to + length, 0, pad ? size - length : 1);
    return from[length] ? -E2BIG : length;
}

loff_t fixed_size_llseek(struct file *file, loff_t offset, int whence, loff_t size)
{
    offset += whence == SEEK_CUR ? file->f_pos : whence == SEEK_END ? size : 0;
    if (whence < SEEK_SET || whence > SEEK_END || offset < 0 || offset > size)
        return -EINVAL;
    return file->f_pos = offset;
}

static ssize_t transfer(char *to, const char *from, size_t size, loff_t *position, size_t available,
                        bool reading)
{
    if (*position < 0)
        return -EINVAL;
    if (*position >= available || !size)
        return 0;
    size = min_t(size_t, size, available - *position);
    size -= reading ? copy_to_user(to, from + *position, size)
                    : copy_from_user(to + *position, from, size);
    *position += size;
    return size ? size : -EFAULT;
}

ssize_t simple_read_from_buffer(void *to, size_t size, loff_t *position, const void *from, size_t available)
{
    return transfer(to, from, size, position, available, true);
}

ssize_t simple_write_to_buffer(void *to, size_t available, loff_t *position, const void *from, size_t size)
{
    return transfer(to, from, size, position, available, false);
}

static char *slot(struct __kfifo *ring, unsigned index)
{
    return ring->data + index % ring->size * ring->item_size;
}

int __kfifo_alloc(struct __kfifo *ring, unsigned count, unsigned item_size, gfp_t flags)
{
    if (count < 2)
        return -EINVAL;
    count = 2u << (31 - __builtin_clz(count - 1));
    *ring = (struct __kfifo){0, 0, count, item_size, kmalloc_array(count, item_size, flags)};
    return ring->data ? 0 : -ENOMEM;
}

unsigned __kfifo_in(struct __kfifo *ring, const void *from, unsigned count)
{
    count = min(count, ring->size - (ring->in - ring->out));
    for (unsigned i = 0; i < count; i++)
        memcpy(slot(ring, ring->in + i), from + i * ring->item_size, ring->item_size);
    smp_wmb();
    ring->in += count;
    return count;
}

unsigned __kfifo_out(struct __kfifo *ring, void *to, unsigned count, bool take)
{
    count = min(count, ring->in - ring->out);
    for (unsigned i = 0; i < count; i++)
        memcpy(to + i * ring->item_size, slot(ring, ring->out + i), ring->item_size);
    smp_wmb();
    if (take)
        ring->out += count;
    return count;
}

int __kfifo_to_user(struct __kfifo *ring, void *to, unsigned long size, unsigned *copied)
{
    unsigned count = min_t(unsigned, size / ring->item_size, ring->in - ring->out), done = 0;
    while (done < count &&
           !copy_to_user(to + done * ring->item_size, slot(ring, ring->out + done), ring->item_size))
        done++;
    ring->out += done;
    *copied = done * ring->item_size;
    return done < count ? -EFAULT : 0;
}
