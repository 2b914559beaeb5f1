#include <linux/devm-helpers.h>
#include <linux/i2c.h>
#include <linux/interrupt.h>
#include <linux/module.h>
#include <linux/workqueue.h>

#define SETTLE (msecs_to_jiffies(20) + 1)
#define RETRY msecs_to_jiffies(50)

struct door {
    struct i2c_client *client;
    struct delayed_work sample;
    atomic_t changes;
    const char *state;
};

static irqreturn_t door_isr(int irq, void *data)
{
    struct door *door = data;

    atomic_inc(&door->changes);
    mod_delayed_work(system_wq, &door->sample, SETTLE);
    return IRQ_HANDLED;
}

static void door_sample(struct work_struct *work)
{
    struct door *door = container_of(to_delayed_work(work), struct door, sample);
    int seen = atomic_read(&door->changes);

    if (delayed_work_pending(&door->sample))
        return;
    int raw = i2c_smbus_read_byte_data(door->client, 0);
    if (raw < 0)
        queue_delayed_work(system_wq, &door->sample, RETRY);
    else if (seen == atomic_read(&door->changes))
        WRITE_ONCE(door->state, raw & 1 ? "open" : "closed");
}

static ssize_t state_show(struct device *dev, struct device_attribute *attr, char *buf)
{
    struct door *door = dev_get_drvdata(dev);

    return sysfs_emit(buf, "%s\n", READ_ONCE(door->state));
}
static DEVICE_ATTR_RO(state);

static struct attribute *door_attrs[] = {&dev_attr_state.attr, NULL};
ATTRIBUTE_GROUPS(door);

static int door_probe(struct i2c_client *client)
{
    struct door *door = devm_kzalloc(&client->dev, sizeof(*door), GFP_KERNEL);
    int ret;

    if (!door)
        return -ENOMEM;
    door->client = client;
    door->state = "unknown";
    i2c_set_clientdata(client, door);
    ret = devm_delayed_work_autocancel(&client->dev, &door->sample, door_sample);
    if (ret)
        return ret;
    ret = devm_request_irq(&client->dev, client->irq, door_isr, 0, "door", door);
    if (ret)
        return ret;
    door_isr(client->irq, door);
    return 0;
}

static const struct of_device_id door_ids[] = {{.compatible = "acme,door"}, {}};

static struct i2c_driver door_driver = {
    .probe = door_probe,
    .driver = {.name = "door", .of_match_table = door_ids, .dev_groups = door_groups},
};
module_i2c_driver(door_driver);
MODULE_LICENSE("GPL");
