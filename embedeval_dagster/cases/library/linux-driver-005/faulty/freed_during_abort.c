#include <linux/dma-mapping.h>
#include <linux/interrupt.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/slab.h>

enum { ADDR = 0x0, LEN = 0x4, CMD = 0x8, STATUS = 0xc };
enum { BUSY = 1, DONE = 2, OVERRUN = 4, MAX_LEN = 1024 };

struct request {
    struct list_head node;
    enum { NONE, QUEUED, FINISHED } state;
    struct mutex calls;
    int result;
    u32 length;
    u8 *data;
    dma_addr_t bus;
};

static struct device *owner;
static void __iomem *regs;
static DEFINE_SPINLOCK(lock);
static DECLARE_WAIT_QUEUE_HEAD(changes);
static LIST_HEAD(waiting);
static struct request *active;
static struct timer_list timer;
static unsigned long deadline;
static bool aborted;

static void start_next(void)
{
    if (active || list_empty(&waiting))
        return;
    active = list_first_entry(&waiting, struct request, node);
    list_del_init(&active->node);
    aborted = false;
    writel(active->bus, regs + ADDR);
    writel(active->length, regs + LEN);
    writel(1, regs + CMD);
    deadline = jiffies + msecs_to_jiffies(100) + 1;
    mod_timer(&timer, deadline);
}

static void abort_active(void)
{
    aborted = true;
    writel(2, regs + CMD);
}

static void sampler_timeout(struct timer_list *unused)
{
    guard(spinlock_irqsave)(&lock);
    if (active && time_after_eq(jiffies, deadline))
        abort_active();
}

static irqreturn_t sampler_isr(int irq, void *data)
{
    guard(spinlock)(&lock);
    u32 status = readl(regs + STATUS);

    if (!(status & DONE))
        return IRQ_NONE;
    writel(status, regs + STATUS);
    if (active) {
        timer_delete(&timer);
        active->result = aborted ? -ETIMEDOUT : status & OVERRUN ? -EIO : 0;
        active->state = FINISHED;
        active = NULL;
        wake_up(&changes);
    }
    start_next();
    return IRQ_HANDLED;
}

static int sampler_open(struct inode *inode, struct file *file)
{
    struct request *r = kzalloc(sizeof(*r), GFP_KERNEL);

    if (!r)
        return -ENOMEM;
    r->data = dma_alloc_coherent(owner, MAX_LEN, &r->bus, GFP_KERNEL);
    if (!r->data) {
        kfree(r);
        return -ENOMEM;
    }
    INIT_LIST_HEAD(&r->node);
    mutex_init(&r->calls);
    file->private_data = r;
    return stream_open(inode, file);
}

static int sampler_release(struct inode *inode, struct file *file)
{
    struct request *r = file->private_data;

    scoped_guard(spinlock_irqsave, &lock) {
        list_del_init(&r->node);
        if (active == r)
            abort_active();
    }
    dma_free_coherent(owner, MAX_LEN, r->data, r->bus);
    kfree(r);
    return 0;
}

static ssize_t sampler_write(struct file *file, const char __user *buf, size_t size, loff_t *pos)
{
    struct request *r = file->private_data;
    u32 length;

    if (size != sizeof(length))
        return -EINVAL;
    if (copy_from_user(&length, buf, size))
        return -EFAULT;
    if (!length || length > MAX_LEN)
        return -EINVAL;
    guard(spinlock_irqsave)(&lock);
    if (r->state != NONE)
        return -EBUSY;
    r->state = QUEUED;
    r->length = length;
    list_add_tail(&r->node, &waiting);
    start_next();
    return size;
}

static ssize_t sampler_read(struct file *file, char __user *buf, size_t size, loff_t *pos)
{
    struct request *r = file->private_data;
    ssize_t ret;

    if (mutex_lock_interruptible(&r->calls))
        return -ERESTARTSYS;
    ret = READ_ONCE(r->state) == NONE ? -EINVAL
        : wait_event_interruptible(changes, smp_load_acquire(&r->state) == FINISHED);
    if (!ret) {
        size = min_t(size_t, size, r->length);
        ret = r->result ?: copy_to_user(buf, r->data, size) ? -EFAULT : size;
        smp_store_release(&r->state, NONE);
    }
    mutex_unlock(&r->calls);
    return ret;
}

static const struct file_operations sampler_fops = {
    .owner = THIS_MODULE,
    .open = sampler_open,
    .release = sampler_release,
    .read = sampler_read,
    .write = sampler_write,
};
static struct miscdevice sampler_misc = {.minor = MISC_DYNAMIC_MINOR, .name = "sampler", .fops = &sampler_fops};

static int sampler_probe(struct platform_device *pdev)
{
    int irq = platform_get_irq(pdev, 0), ret;

    if (irq < 0)
        return irq;
    owner = &pdev->dev;
    regs = devm_platform_ioremap_resource(pdev, 0);
    if (IS_ERR(regs))
        return PTR_ERR(regs);
    timer_setup(&timer, sampler_timeout, 0);
    ret = devm_request_irq(owner, irq, sampler_isr, 0, "sampler", NULL);
    return ret ? ret : misc_register(&sampler_misc);
}

static const struct of_device_id sampler_ids[] = {{.compatible = "acme,sampler"}, {}};

static struct platform_driver sampler_driver = {
    .probe = sampler_probe,
    .driver = {.name = "sampler", .of_match_table = sampler_ids},
};
module_platform_driver(sampler_driver);
MODULE_LICENSE("GPL");
