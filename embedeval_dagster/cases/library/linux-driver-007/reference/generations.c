#include <linux/interrupt.h>
#include <linux/io.h>
#include <linux/kref.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

static struct scanner {
    struct miscdevice misc;
    void __iomem *regs;
    spinlock_t lock;
    wait_queue_head_t waiters;
    struct list_head readers;
    struct mutex turn;
    ktime_t next_beep;
    unsigned long card;
} slot = {
    .lock = __SPIN_LOCK_UNLOCKED(slot.lock),
    .readers = LIST_HEAD_INIT(slot.readers),
    .turn = __MUTEX_INITIALIZER(slot.turn),
    .waiters = __WAIT_QUEUE_HEAD_INITIALIZER(slot.waiters),
};

struct reader {
    struct list_head node;
    u32 code;
};

static bool gone(struct file *file)
{
    return (unsigned long)file->private_data != READ_ONCE(slot.card);
}

static int scanner_open(struct inode *inode, struct file *file)
{
    file->private_data = (void *)READ_ONCE(slot.card);
    return 0;
}

static irqreturn_t scanner_isr(int irq, void *data)
{
    struct scanner *s = data;

    guard(spinlock)(&s->lock);
    u32 code = readl(s->regs);
    while (!list_empty(&s->readers)) {
        struct reader *reader = list_first_entry(&s->readers, struct reader, node);

        reader->code = code;
        list_del_init(&reader->node);
    }
    wake_up_interruptible(&s->waiters);
    return IRQ_HANDLED;
}

static ssize_t scanner_read(struct file *file, char __user *buf, size_t size, loff_t *pos)
{
    struct scanner *s = &slot;
    struct reader me;

    if (size != sizeof(u32))
        return -EINVAL;
    scoped_guard(spinlock_irqsave, &s->lock)
        list_add_tail(&me.node, &s->readers);
    int ret = wait_event_interruptible(s->waiters, gone(file) || list_empty(&me.node));
    scoped_guard(spinlock_irqsave, &s->lock)
        list_del_init(&me.node);
    if (gone(file))
        return -ENODEV;
    return ret ?: put_user(me.code, (u32 __user *)buf) ?: size;
}

static int sound(struct scanner *s, struct file *file, u32 on)
{
    guard(spinlock_irqsave)(&s->lock);
    if (gone(file))
        return -ENODEV;
    writel(on, s->regs + 4);
    return 0;
}

static int pass_time(struct scanner *s, struct file *file, s64 ms)
{
    long left = ms > 0 ? wait_event_interruptible_timeout(s->waiters, gone(file), msecs_to_jiffies(ms)) : 0;

    return left > 0 ? -ENODEV : left;
}

static ssize_t scanner_write(struct file *file, const char __user *buf, size_t size, loff_t *pos)
{
    struct scanner *s = &slot;
    u32 ms;

    if (size != sizeof(ms))
        return -EINVAL;
    if (copy_from_user(&ms, buf, size))
        return -EFAULT;
    if (!ms || ms > 1000)
        return -EINVAL;
    if (gone(file))
        return -ENODEV;
    if (mutex_lock_interruptible(&s->turn))
        return -ERESTARTSYS;

    int ret = pass_time(s, file, ktime_ms_delta(s->next_beep, ktime_get())) ?: sound(s, file, 1);
    if (!ret) {
        ret = pass_time(s, file, ms);
        sound(s, file, 0);
        s->next_beep = ktime_add_ms(ktime_get(), 22);
    }
    mutex_unlock(&s->turn);
    return ret ?: size;
}

static const struct file_operations scanner_fops = {
    .owner = THIS_MODULE,
    .open = scanner_open,
    .read = scanner_read,
    .write = scanner_write,
};

static int scanner_probe(struct platform_device *pdev)
{
    int irq = platform_get_irq(pdev, 0), ret;

    if (irq < 0)
        return irq;
    struct scanner *s = &slot;
    s->regs = devm_platform_ioremap_resource(pdev, 0);
    if (IS_ERR(s->regs))
        return PTR_ERR(s->regs);
    ret = devm_request_irq(&pdev->dev, irq, scanner_isr, 0, "scanner", s);
    if (ret)
        return ret;
    platform_set_drvdata(pdev, s);
    s->misc = (struct miscdevice){.minor = MISC_DYNAMIC_MINOR, .name = "scanner", .fops = &scanner_fops};
    return misc_register(&s->misc);
}

static void scanner_remove(struct platform_device *pdev)
{
    struct scanner *s = platform_get_drvdata(pdev);

    misc_deregister(&s->misc);
    scoped_guard(spinlock_irqsave, &s->lock) {
        s->card++;
        writel(0, s->regs + 4);
    }
    wake_up_interruptible(&s->waiters);
}

static const struct of_device_id scanner_ids[] = {{.compatible = "acme,scanner"}, {}};

static struct platform_driver scanner_driver = {
    .probe = scanner_probe,
    .remove = scanner_remove,
    .driver = {.name = "scanner", .of_match_table = scanner_ids},
};
module_platform_driver(scanner_driver);
MODULE_LICENSE("GPL");
