#include <linux/i2c.h>
#include <linux/interrupt.h>
#include <linux/module.h>
#include <linux/workqueue.h>

#define SETTLE (msecs_to_jiffies(20) + 1)
#define HOLD_OFF (msecs_to_jiffies(50) + 1)
#define OPEN BIT(0)
#define CHANGED BIT(1)

struct door {
    struct i2c_client *client;
    struct delayed_work sample;
    spinlock_t lock;
    bool masked, holding_off;
    unsigned long quiet_since;
    const char *state;
};

static irqreturn_t door_isr(int irq, void *data)
{
    struct door *door = data;

    guard(spinlock_irqsave)(&door->lock);
    disable_irq_nosync(irq);
    door->masked = true;
    if (!door->holding_off)
        mod_delayed_work(system_wq, &door->sample, 0);
    return IRQ_HANDLED;
}

static void door_sample(struct work_struct *work)
{
    struct door *door = container_of(to_delayed_work(work), struct door, sample);
    unsigned long began = jiffies;
    int raw = i2c_smbus_read_byte_data(door->client, 0);

    guard(spinlock_irqsave)(&door->lock);
    door->holding_off = raw < 0;
    if (raw < 0 || raw & CHANGED)
        door->quiet_since = jiffies;
    if (raw < 0) {
        mod_delayed_work(system_wq, &door->sample, HOLD_OFF);
        return;
    }
    if (time_before(began, door->quiet_since + SETTLE))
        mod_delayed_work(system_wq, &door->sample, door->quiet_since + SETTLE - began);
    else
        WRITE_ONCE(door->state, raw & OPEN ? "open" : "closed");
    if (door->masked)
        enable_irq(door->client->irq);
    door->masked = false;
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
    door->quiet_since = jiffies;
    spin_lock_init(&door->lock);
    i2c_set_clientdata(client, door);
    INIT_DELAYED_WORK(&door->sample, door_sample);
    door->masked = true;
    ret = devm_request_irq(&client->dev, client->irq, door_isr, IRQF_NO_AUTOEN, "door", door);
    if (ret)
        return ret;
    schedule_delayed_work(&door->sample, 0);
    return 0;
}

static void door_remove(struct i2c_client *client)
{
    struct door *door = i2c_get_clientdata(client);

    disable_delayed_work_sync(&door->sample);
}

static const struct of_device_id door_ids[] = {{.compatible = "acme,door"}, {}};

static struct i2c_driver door_driver = {
    .probe = door_probe,
    .remove = door_remove,
    .driver = {.name = "door", .of_match_table = door_ids, .dev_groups = door_groups},
};
module_i2c_driver(door_driver);
MODULE_LICENSE("GPL");
