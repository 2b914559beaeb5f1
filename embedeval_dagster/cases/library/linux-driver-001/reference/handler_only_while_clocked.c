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
    struct mutex lock;
    int irq;
    atomic_t events;
    bool armed, clocked, listening;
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

static int tamper_listen(struct tamper *t)
{
    int ret = t->listening ? 0 : request_irq(t->irq, tamper_isr, IRQF_SHARED, "tamper", t);

    if (ret)
        return ret;
    t->listening = true;
    writel(CTRL_ENABLE | CTRL_IRQ, t->regs + REG_CTRL);
    return 0;
}

static int clock_on(struct tamper *t)
{
    int ret = t->clocked ? 0 : clk_prepare_enable(t->clock);

    t->clocked = !ret;
    return ret;
}

static void clock_off(struct tamper *t, u32 ctrl)
{
    if (!t->clocked)
        return;
    writel(ctrl, t->regs + REG_CTRL);
    if (t->listening)
        free_irq(t->irq, t);
    t->listening = false;
    clk_disable_unprepare(t->clock);
    t->clocked = false;
}

static void power_off(struct tamper *t)
{
    clock_off(t, 0);
    regulator_disable(t->vdd);
    t->armed = false;
}

static int tamper_start(struct tamper *t)
{
    u32 status;
    int ret;

    if (readl(t->regs + REG_ID) != 0x7A3B)
        return -ENODEV;
    writel(CTRL_ENABLE, t->regs + REG_CTRL);
    ret = readl_poll_timeout(t->regs + REG_STATUS, status, status & STATUS_READY, 3000, 12000);
    writel(STATUS_TAMPER, t->regs + REG_STATUS);
    return ret;
}

static int tamper_arm(struct tamper *t)
{
    int ret;

    if (t->armed)
        return clock_on(t) ?: tamper_listen(t);
    ret = regulator_enable(t->vdd);
    if (ret)
        return ret;
    msleep(2);
    ret = clock_on(t) ?: tamper_start(t) ?: tamper_listen(t);
    if (ret)
        power_off(t);
    t->armed = !ret;
    return ret;
}

static int tamper_disarm(struct tamper *t)
{
    int ret;

    if (!t->armed)
        return 0;
    ret = clock_on(t);
    power_off(t);
    return ret;
}

static ssize_t count_show(struct device *dev, struct device_attribute *attr, char *buf)
{
    struct tamper *t = dev_get_drvdata(dev);

    return sysfs_emit(buf, "%d\n", atomic_read(&t->events));
}
static DEVICE_ATTR_RO(count);

static ssize_t armed_show(struct device *dev, struct device_attribute *attr, char *buf)
{
    struct tamper *t = dev_get_drvdata(dev);

    return sysfs_emit(buf, "%d\n", READ_ONCE(t->armed));
}

static ssize_t armed_store(struct device *dev, struct device_attribute *attr, const char *buf, size_t size)
{
    struct tamper *t = dev_get_drvdata(dev);
    bool wanted;

    if (kstrtobool(buf, &wanted))
        return -EINVAL;
    guard(mutex)(&t->lock);
    return (wanted ? tamper_arm(t) : tamper_disarm(t)) ?: size;
}
static DEVICE_ATTR_RW(armed);

static struct attribute *tamper_attrs[] = {&dev_attr_count.attr, &dev_attr_armed.attr, NULL};
ATTRIBUTE_GROUPS(tamper);

static int tamper_suspend(struct device *dev)
{
    clock_off(dev_get_drvdata(dev), CTRL_ENABLE);
    return 0;
}

static int tamper_resume(struct device *dev)
{
    struct tamper *t = dev_get_drvdata(dev);

    return t->armed ? tamper_arm(t) : 0;
}
static DEFINE_SIMPLE_DEV_PM_OPS(tamper_pm, tamper_suspend, tamper_resume);

static int tamper_probe(struct platform_device *pdev)
{
    struct device *dev = &pdev->dev;
    struct tamper *t = devm_kzalloc(dev, sizeof(*t), GFP_KERNEL);

    if (!t)
        return -ENOMEM;
    mutex_init(&t->lock);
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

    return tamper_arm(t);
}

static void tamper_remove(struct platform_device *pdev)
{
    tamper_disarm(platform_get_drvdata(pdev));
}

static const struct of_device_id tamper_ids[] = {{.compatible = "acme,tamper"}, {}};

static struct platform_driver tamper_driver = {
    .probe = tamper_probe,
    .remove = tamper_remove,
    .driver = {.name = "tamper", .of_match_table = tamper_ids, .dev_groups = tamper_groups,
               .pm = pm_sleep_ptr(&tamper_pm)},
};
module_platform_driver(tamper_driver);
MODULE_LICENSE("GPL");
