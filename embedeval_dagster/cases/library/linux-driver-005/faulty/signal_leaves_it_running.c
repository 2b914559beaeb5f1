#include <linux/completion.h>
#include <linux/dma-mapping.h>
#include <linux/interrupt.h>
#include <linux/iopoll.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/slab.h>

enum { ADDR = 0x0, LEN = 0x4, CMD = 0x8, STATUS = 0xc };
enum { BUSY = 1, DONE = 2, OVERRUN = 4, MAX_LEN = 1024 };

static struct device *owner;
static void __iomem *regs;
static DEFINE_MUTEX(turn);
static DECLARE_COMPLETION(finished);
static u32 last_status;

static irqreturn_t sampler_isr(int irq, void *data)
{
    last_status = readl(regs + STATUS);
    writel(last_status, regs + STATUS);
    complete(&finished);
    return IRQ_HANDLED;
}

static int capture(dma_addr_t bus, size_t size)
{
    reinit_completion(&finished);
    writel(bus, regs + ADDR);
    writel(size, regs + LEN);
    writel(1, regs + CMD);

    long left = wait_for_completion_interruptible_timeout(&finished, msecs_to_jiffies(100));
    if (left > 0)
        return last_status & OVERRUN ? -EIO : 0;
    if (left < 0)
        return left;
    writel(2, regs + CMD);
    wait_for_completion_timeout(&finished, msecs_to_jiffies(5));
    return left ? left : -ETIMEDOUT;
}

static ssize_t sampler_read(struct file *file, char __user *buf, size_t size, loff_t *pos)
{
    size = min_t(size_t, size, MAX_LEN);
    if (!size)
        return 0;
    u8 *data __free(kfree) = kmalloc(size, GFP_KERNEL);
    if (!data)
        return -ENOMEM;
    dma_addr_t bus = dma_map_single(owner, data, size, DMA_FROM_DEVICE);
    if (dma_mapping_error(owner, bus))
        return -ENOMEM;

    int ret = mutex_lock_interruptible(&turn);
    if (!ret) {
        ret = capture(bus, size);
        mutex_unlock(&turn);
    }
    dma_unmap_single(owner, bus, size, DMA_FROM_DEVICE);
    if (ret)
        return ret;
    return copy_to_user(buf, data, size) ? -EFAULT : size;
}

static const struct file_operations sampler_fops = {.owner = THIS_MODULE, .read = sampler_read};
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
