#include <linux/math64.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "caltab.h"

static DEFINE_SPINLOCK(table_lock);
static struct caltab_point table[CALTAB_MAX_POINTS];
static u32 used;
static u64 generation;

static bool rising(const struct caltab_point *points, u32 count)
{
    for (u32 i = 1; i < count; i++)
        if (points[i].raw <= points[i - 1].raw)
            return false;
    return true;
}

static long set_table(void __user *arg)
{
    struct caltab_set request;

    if (copy_from_user(&request, arg, sizeof(request)))
        return -EFAULT;
    if (request.count < 2 || request.count > CALTAB_MAX_POINTS)
        return -EINVAL;

    size_t bytes = request.count * sizeof(struct caltab_point);
    struct caltab_point fresh[CALTAB_MAX_POINTS];
    if (copy_from_user(fresh, u64_to_user_ptr(request.points), bytes))
        return -EFAULT;
    if (!rising(fresh, request.count))
        return -EINVAL;

    guard(spinlock)(&table_lock);
    memcpy(table, fresh, bytes);
    used = request.count;
    generation++;
    return 0;
}

static long convert(s32 raw)
{
    u32 i = 0;

    guard(spinlock)(&table_lock);
    if (!used)
        return -ENODEV;
    while (i < used && table[i].raw <= raw)
        i++;
    if (i == 0 || i == used)
        return table[i ? i - 1 : 0].value;

    u32 before = (u32)raw - table[i - 1].raw, after = (u32)table[i].raw - raw;
    return div_u64((u64)table[i - 1].value * after + (u64)table[i].value * before, before + after);
}

static long caltab_ioctl(struct file *file, unsigned int command, unsigned long arg)
{
    struct caltab_info info;
    s32 raw;

    switch (command) {
    case CALTAB_SET:
        return set_table((void __user *)arg);
    case CALTAB_CONVERT:
        return get_user(raw, (s32 __user *)arg) ? -EFAULT : convert(raw);
    case CALTAB_INFO:
        memset(&info, 0, sizeof(info));
        scoped_guard(spinlock, &table_lock) {
            info.count = used;
            info.generation = generation;
        }
        return copy_to_user((void __user *)arg, &info, sizeof(info)) ? -EFAULT : 0;
    }
    return -ENOTTY;
}

static const struct file_operations caltab_fops = {.owner = THIS_MODULE, .unlocked_ioctl = caltab_ioctl};
static struct miscdevice caltab_misc = {.minor = MISC_DYNAMIC_MINOR, .name = "caltab", .fops = &caltab_fops};

module_misc_device(caltab_misc);
MODULE_LICENSE("GPL");
