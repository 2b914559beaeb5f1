#include <linux/interrupt.h>
#include <linux/io.h>
#include <linux/kfifo.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/poll.h>

#define DEPTH 16

static void __iomem *regs;
static DEFINE_MUTEX(reader_lock);
static DECLARE_WAIT_QUEUE_HEAD(arrivals);
static DEFINE_KFIFO(fifo, u32, DEPTH);

static bool queued(void)
{
    return !kfifo_is_empty(&fifo);
}

static irqreturn_t capture_thread(int irq, void *data)
{
    guard(mutex)(&reader_lock);
    while (readl(regs)) {
        if (kfifo_is_full(&fifo))
            kfifo_skip(&fifo);
        kfifo_put(&fifo, readl(regs + 4));
    }
    wake_up(&arrivals);
    return IRQ_HANDLED;
}

static ssize_t deliver(char __user *buf, size_t size)
{
    unsigned int copied;
    int ret = kfifo_to_user(&fifo, buf, size, &copied);

    return copied ? copied : ret;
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
    ret = devm_request_threaded_irq(&pdev->dev, irq, NULL, capture_thread, IRQF_ONESHOT,
                                    "capture", NULL);
    return ret ? ret : misc_register(&capture_misc);
}

static const struct of_device_id capture_ids[] = {{.compatible = "acme,capture"}, {}};

static struct platform_driver capture_driver = {
    .probe = capture_probe,
    .driver = {.name = "capture", .of_match_table = capture_ids},
};
module_platform_driver(capture_driver);
MODULE_LICENSE("GPL");
