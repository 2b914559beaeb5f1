#include <linux/interrupt.h>
#include <linux/io.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/poll.h>

#define DEPTH 16

static void __iomem *regs;
static DEFINE_SPINLOCK(queue_lock);
static DECLARE_WAIT_QUEUE_HEAD(arrivals);
static u32 ring[DEPTH], head, tail;

static bool queued(void)
{
    return READ_ONCE(head) != READ_ONCE(tail);
}

static irqreturn_t capture_isr(int irq, void *data)
{
    spin_lock(&queue_lock);
    while (readl(regs)) {
        if (head - tail == DEPTH)
            tail++;
        ring[head++ % DEPTH] = readl(regs + 4);
    }
    spin_unlock(&queue_lock);
    wake_up_interruptible(&arrivals);
    return IRQ_HANDLED;
}

static ssize_t deliver(char __user *buf, size_t size)
{
    size_t done = 0;

    for (; size - done >= sizeof(u32) && queued(); done += sizeof(u32)) {
        spin_lock_irq(&queue_lock);
        u32 taken = tail, record = ring[taken % DEPTH];
        spin_unlock_irq(&queue_lock);
        if (copy_to_user(buf + done, &record, sizeof(record)))
            return done ? done : -EFAULT;
        spin_lock_irq(&queue_lock);
        if (tail == taken)
            tail++;
        spin_unlock_irq(&queue_lock);
    }
    return done;
}

static ssize_t capture_read(struct file *file, char __user *buf, size_t size, loff_t *pos)
{
    if (size < sizeof(u32))
        return -EINVAL;
    for (;;) {
        ssize_t done = deliver(buf, size);
        if (done)
            return done;
        if (file->f_flags & O_NONBLOCK)
            return -EAGAIN;
        if (wait_event_interruptible(arrivals, queued()))
            return -ERESTARTSYS;
    }
}

static __poll_t capture_poll(struct file *file, poll_table *table)
{
    poll_wait(file, &arrivals, table);
    return queued() ? EPOLLIN | EPOLLRDNORM : 0;
}

static const struct file_operations capture_fops = {
    .owner = THIS_MODULE,
    .read = capture_read,
    .poll = capture_poll,
};
static struct miscdevice capture_misc = {
    .minor = MISC_DYNAMIC_MINOR,
    .name = "capture",
    .fops = &capture_fops,
};

static int capture_probe(struct platform_device *pdev)
{
    int irq = platform_get_irq(pdev, 0), ret;

    if (irq < 0)
        return irq;
    regs = devm_platform_ioremap_resource(pdev, 0);
    if (IS_ERR(regs))
        return PTR_ERR(regs);
    ret = devm_request_irq(&pdev->dev, irq, capture_isr, 0, "capture", NULL);
    return ret ? ret : misc_register(&capture_misc);
}

static const struct of_device_id capture_ids[] = {{.compatible = "acme,capture"}, {}};

static struct platform_driver capture_driver = {
    .probe = capture_probe,
    .driver = {.name = "capture", .of_match_table = capture_ids},
};
module_platform_driver(capture_driver);
MODULE_LICENSE("GPL");
