#include <linux/i2c.h>
#include <linux/module.h>
#include <linux/mutex.h>

enum { PAGE = 0, TEMP = 1, LIMIT = 2 };

struct duotemp {
    struct mutex lock;
};

static int read_paged(struct device *dev, int page, u8 reg)
{
    struct i2c_client *client = to_i2c_client(dev);
    int ret = i2c_smbus_write_byte_data(client, PAGE, page);

    return ret < 0 ? ret : i2c_smbus_read_word_swapped(client, reg);
}

static ssize_t show(struct device *dev, int page, u8 reg, char *buf)
{
    struct duotemp *chip = dev_get_drvdata(dev);

    guard(mutex)(&chip->lock);
    int word = read_paged(dev, page, reg);
    return word < 0 ? word : sysfs_emit(buf, "%d\n", ((s16)word >> 4) * 1000 / 16);
}

static ssize_t store(struct device *dev, int page, const char *buf, size_t count)
{
    struct duotemp *chip = dev_get_drvdata(dev);
    int milli, ret = kstrtoint(buf, 10, &milli);

    if (ret)
        return ret;
    milli = clamp(milli, -128000, 127937);
    u16 steps = DIV_ROUND_CLOSEST(milli * 16, 1000) * 16;

    guard(mutex)(&chip->lock);
    ret = read_paged(dev, page, LIMIT);
    if (ret >= 0)
        ret = i2c_smbus_write_word_swapped(to_i2c_client(dev), LIMIT, steps | (ret & 0xf));
    return ret < 0 ? ret : count;
}

static ssize_t temp0_show(struct device *dev, struct device_attribute *attr, char *buf)
{
    return show(dev, 0, TEMP, buf);
}
static DEVICE_ATTR_RO(temp0);

static ssize_t limit0_show(struct device *dev, struct device_attribute *attr, char *buf)
{
    return show(dev, 0, LIMIT, buf);
}

static ssize_t limit0_store(struct device *dev, struct device_attribute *attr, const char *buf, size_t count)
{
    return store(dev, 0, buf, count);
}
static DEVICE_ATTR_RW(limit0);

static ssize_t temp1_show(struct device *dev, struct device_attribute *attr, char *buf)
{
    return show(dev, 1, TEMP, buf);
}
static DEVICE_ATTR_RO(temp1);

static ssize_t limit1_show(struct device *dev, struct device_attribute *attr, char *buf)
{
    return show(dev, 1, LIMIT, buf);
}

static ssize_t limit1_store(struct device *dev, struct device_attribute *attr, const char *buf, size_t count)
{
    return store(dev, 1, buf, count);
}
static DEVICE_ATTR_RW(limit1);

static struct attribute *duotemp_attrs[] = {
    &dev_attr_temp0.attr, &dev_attr_temp1.attr, &dev_attr_limit0.attr, &dev_attr_limit1.attr, NULL,
};
ATTRIBUTE_GROUPS(duotemp);

static int duotemp_probe(struct i2c_client *client)
{
    struct duotemp *chip = devm_kzalloc(&client->dev, sizeof(*chip), GFP_KERNEL);

    if (!chip)
        return -ENOMEM;
    mutex_init(&chip->lock);
    i2c_set_clientdata(client, chip);
    return 0;
}

static const struct of_device_id duotemp_ids[] = {{.compatible = "acme,duotemp"}, {}};

static struct i2c_driver duotemp_driver = {
    .probe = duotemp_probe,
    .driver = {.name = "duotemp", .of_match_table = duotemp_ids, .dev_groups = duotemp_groups},
};
module_i2c_driver(duotemp_driver);
MODULE_LICENSE("GPL");
