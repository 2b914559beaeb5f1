#include <linux/devm-helpers.h>
#include <linux/i2c.h>
#include <linux/interrupt.h>
#include <linux/module.h>
#include <linux/workqueue.h>

#define SETTLE (msecs_to_jiffies(20) + 1)
#define RETRY msecs_to_jiffies(50)

struct door {
    struct i2c_client *client;
    struct timer_list timer;
    struct work_struct sample;
    spinlock_t lock;
    bool settled;
    const char *state;
};

static irqreturn_t door_isr(int irq, void *data)
{
    struct door *door = data;

    guard(spinlock_irqsave)(&door->lock);
    door->settled = false;
    mod_timer(&door->timer, jiffies + SETTLE);
    return IRQ_HANDLED;
}

static void door_due(struct timer_list *timer)
{
    struct door *door = from_timer(door, timer, timer);

    guard(spinlock_irqsave)(&door->lock);
    door->settled = !timer_pending(timer);
    schedule_work(&door->sample);
}

static void door_sample(struct work_struct *work)
{
    struct door *door = container_of(work, struct door, sample);
    int raw = i2c_smbus_read_byte_data(door->client, 0);

    guard(spinlock_irqsave)(&door->lock);
    if (!door->settled)
        return;
    if (raw < 0)
        mod_timer(&door->timer, jiffies + RETRY);
    else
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
    spin_lock_init(&door->lock);
    timer_setup(&door->timer, door_due, 0);
    INIT_WORK(&door->sample, door_sample);
    ret = request_irq(client->irq, door_isr, 0, "door", door);
    if (ret)
        return ret;
    door_isr(client->irq, door);
    return 0;
}

static void door_remove(struct i2c_client *client)
{
    struct door *door = i2c_get_clientdata(client);

    free_irq(client->irq, door);
    del_timer_sync(&door->timer);
    cancel_work_sync(&door->sample);
}

static const struct of_device_id door_ids[] = {{.compatible = "acme,door"}, {}};

static struct i2c_driver door_driver = {
    .probe = door_probe,
    .remove = door_remove,
    .driver = {.name = "door", .of_match_table = door_ids, .dev_groups = door_groups},
};
module_i2c_driver(door_driver);
MODULE_LICENSE("GPL");
