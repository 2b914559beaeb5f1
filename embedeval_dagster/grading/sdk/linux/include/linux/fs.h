/* Character devices, and user memory. */
#include <linux/kernel.h>
#ifndef __LINUX_FS
#define __LINUX_FS

#define MKDEV(major, minor) ((major) << 20 | (minor))
#define MAJOR(number) ((unsigned)(number) >> 20)
#define MINOR(number) ((unsigned)(number) & 0xfffff)
#define O_RDONLY 0
#define O_WRONLY 1
#define O_RDWR 2
#define O_ACCMODE 3
#define O_TRUNC 01000
#define O_APPEND 02000
#define O_NONBLOCK 04000
#define FMODE_READ 1
#define FMODE_WRITE 2
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define EPOLLIN 0x1
#define EPOLLPRI 0x2
#define EPOLLOUT 0x4
#define EPOLLERR 0x8
#define EPOLLHUP 0x10
#define EPOLLRDNORM 0x40
#define EPOLLWRNORM 0x100
#define POLLIN EPOLLIN
#define POLLOUT EPOLLOUT
#define POLLERR EPOLLERR
#define POLLHUP EPOLLHUP
#define POLLRDNORM EPOLLRDNORM
#define _IOC(way, type, number, size) ((way) << 30 | (size) << 16 | (type) << 8 | (number))
#define _IO(type, number) _IOC(0u, type, number, 0)
#define _IOW(type, number, data) _IOC(1u, type, number, sizeof(data))
#define _IOR(type, number, data) _IOC(2u, type, number, sizeof(data))
#define _IOWR(type, number, data) _IOC(3u, type, number, sizeof(data))
#define _IOC_WRITE 1u
#define _IOC_READ 2u
#define _IOC_DIR(command) ((command) >> 30 & 3)
#define _IOC_NR(command) ((command) & 0xff)
#define _IOC_TYPE(command) ((command) >> 8 & 0xff)
#define _IOC_SIZE(command) ((command) >> 16 & 0x3fff)

struct inode { dev_t i_rdev; struct cdev *i_cdev; };
struct file {
    loff_t f_pos;
    void *private_data;
    unsigned f_flags;
    fmode_t f_mode;
    struct inode *f_inode;
};
typedef struct poll_table_struct poll_table;
struct file_operations {
    int (*open)(struct inode *inode, struct file *file);
    int (*release)(struct inode *inode, struct file *file);
    ssize_t (*read)(struct file *file, char *to, size_t size, loff_t *position);
    ssize_t (*write)(struct file *file, const char *from, size_t size, loff_t *position);
    __poll_t (*poll)(struct file *file, poll_table *table);
    long (*unlocked_ioctl)(struct file *file, unsigned command, unsigned long argument);
    loff_t (*llseek)(struct file *file, loff_t offset, int whence);
    long (*compat_ioctl)(struct file *file, unsigned command, unsigned long argument);
    struct module *owner;
};
#define compat_ptr_ioctl NULL
#define iminor(inode) MINOR((inode)->i_rdev)
#define imajor(inode) MAJOR((inode)->i_rdev)
#define file_inode(file) ((file)->f_inode)
static inline int nonseekable_open(struct inode *inode, struct file *file) { return 0; }
#define stream_open nonseekable_open
static inline loff_t noop_llseek(struct file *file, loff_t offset, int whence) { return file->f_pos; }
loff_t fixed_size_llseek(struct file *file, loff_t offset, int whence, loff_t size);
loff_t default_llseek(struct file *file, loff_t offset, int whence);
void poll_wait(struct file *file, wait_queue_head_t *queue, poll_table *table);

struct cdev { const struct file_operations *ops; struct module *owner; dev_t dev; };
static inline void cdev_init(struct cdev *cdev, const struct file_operations *ops) { *cdev = (struct cdev){ops}; }
int cdev_add(struct cdev *cdev, dev_t first, unsigned count);
void cdev_del(struct cdev *cdev);
int alloc_chrdev_region(dev_t *first, unsigned minor, unsigned count, const char *name);
void unregister_chrdev_region(dev_t first, unsigned count);
struct class *class_create(const char *name);
void class_destroy(const struct class *class);
struct device *device_create(const struct class *class, struct device *parent, dev_t number,
                             void *data, const char *format, ...);
void device_destroy(const struct class *class, dev_t number);

#define MISC_DYNAMIC_MINOR 255
struct miscdevice {
    int minor;
    const char *name;
    const struct file_operations *fops;
    struct device *parent;
    struct device *this_device;
    umode_t mode;
};
int misc_register(struct miscdevice *device);
void misc_deregister(struct miscdevice *device);
#define module_misc_device(device) module_driver(device, misc_register, misc_deregister)

unsigned long copy_to_user(void *to, const void *from, unsigned long size);
unsigned long copy_from_user(void *to, const void *from, unsigned long size);
void *memdup_user(const void *from, size_t size);
#define memdup_array_user(from, count, size) memdup_user(from, array_size(count, size))
#define vmemdup_user memdup_user
#define vmemdup_array_user memdup_array_user
unsigned long clear_user(void *to, unsigned long size);
void pagefault_disable(void);
void pagefault_enable(void);
size_t fault_in_writeable(char *to, size_t size);
#define fault_in_safe_writeable fault_in_writeable
#define __copy_to_user copy_to_user
#define __copy_to_user_inatomic copy_to_user
#define __put_user put_user
static inline long copy_to_user_nofault(void *to, const void *from, size_t size)
{
    pagefault_disable();
    size = copy_to_user(to, from, size);
    pagefault_enable();
    return size ? -EFAULT : 0;
}
#define access_ok(address, size) 1
#define u64_to_user_ptr(address) ((void *)(uintptr_t)(address))
#define put_user(value, to)                                                                        \
    ({ __typeof_unqual__(*(to)) __sent = (value); copy_to_user(to, &__sent, sizeof __sent) ? -EFAULT : 0; })
#define get_user(value, from)                                                                      \
    ({ __typeof_unqual__(*(from)) __got; unsigned long __missing = copy_from_user(&__got, from, sizeof __got); \
       (value) = __got; __missing ? -EFAULT : 0; })
ssize_t simple_read_from_buffer(void *to, size_t size, loff_t *position, const void *from, size_t available);
ssize_t simple_write_to_buffer(void *to, size_t available, loff_t *position, const void *from, size_t size);

#endif
