#include <linux/cdev.h>
#include <linux/device.h>
#include <linux/fs.h>
#include <linux/module.h>
#include <linux/uaccess.h>

#define COUNT 3
#define SIZE 64

static u8 stores[COUNT][SIZE];
static dev_t first;
static struct class *scratch_class;

static ssize_t scratch_read(struct file *file, char __user *buf, size_t size, loff_t *pos)
{
    return simple_read_from_buffer(buf, size, pos, stores[iminor(file_inode(file))], SIZE);
}

static ssize_t scratch_write(struct file *file, const char __user *buf, size_t size, loff_t *pos)
{
    if (*pos >= SIZE)
        return -ENOSPC;
    return simple_write_to_buffer(stores[iminor(file_inode(file))], SIZE, pos, buf, size);
}

static loff_t scratch_llseek(struct file *file, loff_t offset, int whence)
{
    return fixed_size_llseek(file, offset, whence, SIZE);
}

static const struct file_operations scratch_fops = {
    .owner = THIS_MODULE,
    .read = scratch_read,
    .write = scratch_write,
    .llseek = scratch_llseek,
};

static struct cdev all;

static void drop_devices(int count)
{
    while (count--)
        device_destroy(scratch_class, first + count);
    cdev_del(&all);
}

static int add_devices(void)
{
    cdev_init(&all, &scratch_fops);
    int ret = cdev_add(&all, first, COUNT);

    for (int i = 0; !ret && i < COUNT; i++) {
        ret = PTR_ERR_OR_ZERO(device_create(scratch_class, NULL, first + i, NULL, "scratch%d", i));
        if (ret)
            drop_devices(i);
    }
    return ret;
}

static int __init scratch_init(void)
{
    int ret = alloc_chrdev_region(&first, 0, COUNT, "scratch");

    if (ret)
        return ret;
    scratch_class = class_create("scratch");
    ret = IS_ERR(scratch_class) ? PTR_ERR(scratch_class) : add_devices();
    if (!ret)
        return 0;
    if (!IS_ERR(scratch_class))
        class_destroy(scratch_class);
    unregister_chrdev_region(first, COUNT);
    return ret;
}

static void __exit scratch_exit(void)
{
    drop_devices(COUNT);
    class_destroy(scratch_class);
    unregister_chrdev_region(first, COUNT);
}

module_init(scratch_init);
module_exit(scratch_exit);
MODULE_LICENSE("GPL");
