#include <linux/interrupt.h>
#include <linux/io.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/poll.h>

#define DEPTH 16
#define GAP BIT(31)
#define ALARM BIT(30)

static void __iomem *regs;
static DEFINE_MUTEX(queue_lock);
static DEFINE_MUTEX(reader_lock);
static DECLARE_WAIT_QUEUE_HEAD(arrivals);
static struct { u32 record, number; } queue[DEPTH + 1];
static u32 length, arrived, accounted;

static bool queued(void)
{
    return READ_ONCE(arrived) != READ_ONCE(accounted);
}

static void take_out(u32 index)
{
    for (length--; index < length; index++)
        queue[index] = queue[index + 1];
}

static irqreturn_t capture_thread(int irq, void *data)
{
    mutex_lock(&queue_lock);
    while (readl(regs)) {
        queue[length].record = readl(regs + 4);
        queue[length++].number = arrived++;
        if (length > DEPTH) {
            u32 victim = 0;

            while (victim < length && queue[victim].record & ALARM)
                victim++;
            take_out(victim < length ? victim : 0);
        }
    }
    mutex_unlock(&queue_lock);
    wake_up_interruptible(&arrivals);
    return IRQ_HANDLED;
}

static size_t snapshot(u32 *words)
{
    size_t count = 0;
    u32 next = accounted;

    for (u32 i = 0; i < length; next = queue[i++].number + 1) {
        if (queue[i].number != next)
            words[count++] = GAP | (queue[i].number - next);
        words[count++] = queue[i].record;
    }
    if (next != arrived)
        words[count++] = GAP | (arrived - next);
    return count;
}

static ssize_t deliver(char __user *buf, size_t size)
{
    u32 words[2 * DEPTH + 1];

    mutex_lock(&queue_lock);
    size = min(size / 4, snapshot(words)) * 4;
    mutex_unlock(&queue_lock);
    if (!size)
        return 0;
    size_t count = (size - copy_to_user(buf, words, size)) / 4;

    mutex_lock(&queue_lock);
    for (size_t i = 0; i < count; i++)
        accounted += words[i] & GAP ? words[i] & ~GAP : 1;
    while (length && (s32)(queue[0].number - accounted) < 0)
        take_out(0);
    mutex_unlock(&queue_lock);
    return count ? count * 4 : -EFAULT;
}

static ssize_t capture_read(struct file *file, char __user *buf, size_t size, loff_t *pos)
{
    if (size < sizeof(u32))
        return -EINVAL;
    for (;;) {
        if (mutex_lock_interruptible(&reader_lock))
            return -ERESTARTSYS;
        ssize_t done = deliver(buf, size);
        mutex_unlock(&reader_lock);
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
    ret = devm_request_threaded_irq(&pdev->dev, irq, NULL, capture_thread, IRQF_ONESHOT, "capture", NULL);
    return ret ? ret : misc_register(&capture_misc);
}

static const struct of_device_id capture_ids[] = {{.compatible = "acme,capture"}, {}};

static struct platform_driver capture_driver = {
    .probe = capture_probe,
    .driver = {.name = "capture", .of_match_table = capture_ids},
};
module_platform_driver(capture_driver);
MODULE_LICENSE("GPL");
