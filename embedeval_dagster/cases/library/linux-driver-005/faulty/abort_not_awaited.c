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
};

static struct device *owner;
static void __iomem *regs;
static DEFINE_SPINLOCK(lock);
static DECLARE_WAIT_QUEUE_HEAD(changes);
static LIST_HEAD(waiting);
static struct request *active;
static DECLARE_COMPLETION(finished);
static u32 last_status;
static bool withdrawn;

static irqreturn_t sampler_isr(int irq, void *data)
{
    last_status = readl(regs + STATUS);
    writel(last_status, regs + STATUS);
    complete(&finished);
    wake_up(&changes);
    return IRQ_HANDLED;
}

static int capture(struct request *r)
{
    dma_addr_t bus = dma_map_single(owner, r->data, r->length, DMA_FROM_DEVICE);

    if (dma_mapping_error(owner, bus))
        return -ENOMEM;
    reinit_completion(&finished);
    writel(bus, regs + ADDR);
    writel(r->length, regs + LEN);
    writel(1, regs + CMD);
    wait_event_timeout(changes, completion_done(&finished) || READ_ONCE(withdrawn), msecs_to_jiffies(100));

    bool triggered = completion_done(&finished);
    writel(2, regs + CMD);
    dma_unmap_single(owner, bus, r->length, DMA_FROM_DEVICE);
    return !triggered ? -ETIMEDOUT : last_status & OVERRUN ? -EIO : 0;
}

static void serve(struct work_struct *work)
{
    spin_lock_irq(&lock);
    while (!list_empty(&waiting)) {
        active = list_first_entry(&waiting, struct request, node);
        list_del_init(&active->node);
        withdrawn = false;
        spin_unlock_irq(&lock);
        active->result = capture(active);
        spin_lock_irq(&lock);
        active->state = FINISHED;
        active = NULL;
        wake_up(&changes);
    }
    spin_unlock_irq(&lock);
}
static DECLARE_WORK(server, serve);

static int sampler_open(struct inode *inode, struct file *file)
{
    struct request *r = kzalloc(sizeof(*r), GFP_KERNEL);

    if (!r)
        return -ENOMEM;
    r->data = kmalloc(MAX_LEN, GFP_KERNEL);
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
            withdrawn = true;
    }
    wake_up(&changes);
    wait_event(changes, READ_ONCE(active) != r);
    kfree(r->data);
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
    queue_work(system_long_wq, &server);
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
