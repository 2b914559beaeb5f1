#include <linux/devm-helpers.h>
#include <linux/i2c.h>
#include <linux/interrupt.h>
#include <linux/module.h>
#include <linux/workqueue.h>

#define SETTLE (msecs_to_jiffies(20) + 1)
#define OPEN BIT(0)
#define CHANGED BIT(1)

struct door {
    struct i2c_client *client;
    struct delayed_work confirm;
    struct mutex bus;
    unsigned long quiet_since, bus_free_at;
    bool failed;
    const char *state;
};

static void door_sample(struct door *door)
{
    unsigned long began = jiffies;
    int raw = i2c_smbus_read_byte_data(door->client, 0);

    door->failed = raw < 0;
    if (raw < 0 || raw & CHANGED)
        door->quiet_since = jiffies;
    if (raw < 0) {
        door->bus_free_at = jiffies + msecs_to_jiffies(50) + 1;
        mod_delayed_work(system_wq, &door->confirm, door->bus_free_at - jiffies);
    } else if (time_before(began, door->quiet_since + SETTLE)) {
        mod_delayed_work(system_wq, &door->confirm, door->quiet_since + SETTLE - began);
    } else {
        WRITE_ONCE(door->state, raw & OPEN ? "open" : "closed");
    }
}

static bool door_try(struct door *door)
{
    guard(mutex)(&door->bus);
    if (door->failed && time_before(jiffies, door->bus_free_at))
        return false;
    door_sample(door);
    return true;
}

static irqreturn_t door_thread(int irq, void *data)
{
    if (!door_try(data))
        msleep(10);
    return IRQ_HANDLED;
}

static void door_confirm(struct work_struct *work)
{
    door_try(container_of(to_delayed_work(work), struct door, confirm));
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
    mutex_init(&door->bus);
    i2c_set_clientdata(client, door);
    ret = devm_delayed_work_autocancel(&client->dev, &door->confirm, door_confirm);
    if (ret)
        return ret;
    ret = devm_request_threaded_irq(&client->dev, client->irq, NULL, door_thread, IRQF_ONESHOT, "door", door);
    if (ret)
        return ret;
    schedule_delayed_work(&door->confirm, 0);
    return 0;
}

static const struct of_device_id door_ids[] = {{.compatible = "acme,door"}, {}};

static struct i2c_driver door_driver = {
    .probe = door_probe,
    .driver = {.name = "door", .of_match_table = door_ids, .dev_groups = door_groups},
};
module_i2c_driver(door_driver);
MODULE_LICENSE("GPL");
