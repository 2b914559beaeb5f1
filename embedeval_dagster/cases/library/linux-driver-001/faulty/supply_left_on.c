#include <linux/clk.h>
#include <linux/delay.h>
#include <linux/interrupt.h>
#include <linux/iopoll.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/regulator/consumer.h>

#define REG_ID 0x00
#define REG_CTRL 0x04
#define REG_STATUS 0x08
#define CTRL_ENABLE BIT(0)
#define CTRL_IRQ BIT(1)
#define STATUS_READY BIT(0)
#define STATUS_TAMPER BIT(1)

struct tamper {
    void __iomem *regs;
    struct clk *clock;
    struct regulator *vdd;
    int irq;
    atomic_t events;
};

static irqreturn_t tamper_isr(int irq, void *data)
{
    struct tamper *t = data;

    if (!(readl(t->regs + REG_STATUS) & STATUS_TAMPER))
        return IRQ_NONE;
    writel(STATUS_TAMPER, t->regs + REG_STATUS);
    atomic_inc(&t->events);
    return IRQ_HANDLED;
}

static ssize_t count_show(struct device *dev, struct device_attribute *attr, char *buf)
{
    struct tamper *t = dev_get_drvdata(dev);

    return sysfs_emit(buf, "%d\n", atomic_read(&t->events));
}
static DEVICE_ATTR_RO(count);

static struct attribute *tamper_attrs[] = {&dev_attr_count.attr, NULL};
ATTRIBUTE_GROUPS(tamper);

static int tamper_start(struct tamper *t)
{
    u32 status;
    int ret;

    writel(CTRL_ENABLE, t->regs + REG_CTRL);
    ret = readl_poll_timeout(t->regs + REG_STATUS, status, status & STATUS_READY, 1000, 12000);
    writel(STATUS_TAMPER, t->regs + REG_STATUS);
    return ret;
}

static int tamper_probe(struct platform_device *pdev)
{
    struct device *dev = &pdev->dev;
    struct tamper *t = devm_kzalloc(dev, sizeof(*t), GFP_KERNEL);
    int ret;

    if (!t)
        return -ENOMEM;
    platform_set_drvdata(pdev, t);
    t->regs = devm_platform_ioremap_resource(pdev, 0);
    if (IS_ERR(t->regs))
        return PTR_ERR(t->regs);
    t->irq = platform_get_irq(pdev, 0);
    if (t->irq < 0)
        return t->irq;
    t->vdd = devm_regulator_get(dev, "vdd");
    if (IS_ERR(t->vdd))
        return PTR_ERR(t->vdd);
    t->clock = devm_clk_get(dev, NULL);
    if (IS_ERR(t->clock))
        return PTR_ERR(t->clock);

    ret = regulator_enable(t->vdd);
    if (ret)
        return ret;
    msleep(2);
    ret = clk_prepare_enable(t->clock);
    if (ret)
        return ret;
    ret = -ENODEV;
    if (readl(t->regs + REG_ID) != 0x7A3B)
        goto clock_off;
    ret = tamper_start(t);
    if (ret)
        goto block_off;
    ret = request_irq(t->irq, tamper_isr, IRQF_SHARED, "tamper", t);
    if (ret)
        goto block_off;
    writel(CTRL_ENABLE | CTRL_IRQ, t->regs + REG_CTRL);
    return 0;

block_off:
    writel(0, t->regs + REG_CTRL);
clock_off:
    clk_disable_unprepare(t->clock);
    regulator_disable(t->vdd);
    return ret;
}

static void tamper_remove(struct platform_device *pdev)
{
    struct tamper *t = platform_get_drvdata(pdev);

    writel(0, t->regs + REG_CTRL);
    free_irq(t->irq, t);
    clk_disable_unprepare(t->clock);
    regulator_disable(t->vdd);
}

static const struct of_device_id tamper_ids[] = {{.compatible = "acme,tamper"}, {}};

static struct platform_driver tamper_driver = {
    .probe = tamper_probe,
    .remove = tamper_remove,
    .driver = {.name = "tamper", .of_match_table = tamper_ids, .dev_groups = tamper_groups},
};
module_platform_driver(tamper_driver);
MODULE_LICENSE("GPL");
