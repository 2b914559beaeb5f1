#include <linux/interrupt.h>
#include <linux/io.h>
#include <linux/kref.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

struct scanner {
    struct miscdevice misc;
    void __iomem *regs;
    spinlock_t lock;
    wait_queue_head_t waiters;
    u32 code, scans;
    struct kref users;
    bool removed;
};

static bool gone(struct file *file)
{
    return READ_ONCE(((struct scanner *)file->private_data)->removed);
}

static void scanner_free(struct kref *users)
{
    kfree(container_of(users, struct scanner, users));
}

static void scanner_put(void *data)
{
    kref_put(&((struct scanner *)data)->users, scanner_free);
}

static int scanner_open(struct inode *inode, struct file *file)
{
    struct scanner *s = container_of(file->private_data, struct scanner, misc);

    kref_get(&s->users);
    file->private_data = s;
    return 0;
}

static int scanner_release(struct inode *inode, struct file *file)
{
    scanner_put(file->private_data);
    return 0;
}

static irqreturn_t scanner_isr(int irq, void *data)
{
    struct scanner *s = data;

    guard(spinlock)(&s->lock);
    s->code = readl(s->regs);
    s->scans++;
    wake_up_interruptible(&s->waiters);
    return IRQ_HANDLED;
}

static ssize_t scanner_read(struct file *file, char __user *buf, size_t size, loff_t *pos)
{
    struct scanner *s = file->private_data;
    u32 seen = READ_ONCE(s->scans);

    if (size != sizeof(u32))
        return -EINVAL;
    if (wait_event_interruptible(s->waiters, gone(file) || READ_ONCE(s->scans) != seen))
        return -ERESTARTSYS;
    if (gone(file))
        return -ENODEV;
    return put_user(READ_ONCE(s->code), (u32 __user *)buf) ? -EFAULT : size;
}

static ssize_t scanner_write(struct file *file, const char __user *buf, size_t size, loff_t *pos)
{
    struct scanner *s = file->private_data;
    u32 tone;

    if (size != sizeof(tone))
        return -EINVAL;
    if (copy_from_user(&tone, buf, size))
        return -EFAULT;
    guard(spinlock_irqsave)(&s->lock);
    if (gone(file))
        return -ENODEV;
    writel(tone, s->regs + 4);
    return size;
}

static const struct file_operations scanner_fops = {
    .owner = THIS_MODULE,
    .open = scanner_open,
    .release = scanner_release,
    .read = scanner_read,
    .write = scanner_write,
};

static int scanner_probe(struct platform_device *pdev)
{
    int irq = platform_get_irq(pdev, 0), ret;

    if (irq < 0)
        return irq;
    struct scanner *s = kzalloc(sizeof(*s), GFP_KERNEL);
    if (!s)
        return -ENOMEM;
    kref_init(&s->users);
    spin_lock_init(&s->lock);
    init_waitqueue_head(&s->waiters);
    ret = devm_add_action_or_reset(&pdev->dev, scanner_put, s);
    if (ret)
        return ret;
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
    scoped_guard(spinlock_irqsave, &s->lock)
        s->removed = true;
}

static const struct of_device_id scanner_ids[] = {{.compatible = "acme,scanner"}, {}};

static struct platform_driver scanner_driver = {
    .probe = scanner_probe,
    .remove = scanner_remove,
    .driver = {.name = "scanner", .of_match_table = scanner_ids},
};
module_platform_driver(scanner_driver);
MODULE_LICENSE("GPL");
