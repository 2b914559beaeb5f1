/* Devices, their buses, and the resources that a driver asks for. */
#include <linux/kernel.h>
#ifndef __LINUX_DEVICE
#define __LINUX_DEVICE

struct kobject { int unused; };
struct device {
    struct kobject kobj;
    void *driver_data;
    struct device *parent;
    struct device_node *of_node;
};
static inline void dev_set_drvdata(struct device *device, void *data) { device->driver_data = data; }
static inline void *dev_get_drvdata(const struct device *device) { return device->driver_data; }
static inline struct device *get_device(struct device *device) { return device; }
static inline void put_device(struct device *device) {}
#define dev_name(device) ((void)(device), "device0")
int dev_err_probe(const struct device *device, int error, const char *format, ...);
#define dev_err(device, ...) ((void)(device), printk(__VA_ARGS__))
#define dev_err_ratelimited(device, ...) ((void)(device), printk(__VA_ARGS__))
#define dev_err_once(device, ...) ((void)(device), printk(__VA_ARGS__))
#define dev_warn(device, ...) ((void)(device), printk(__VA_ARGS__))
#define dev_warn_ratelimited(device, ...) ((void)(device), printk(__VA_ARGS__))
#define dev_warn_once(device, ...) ((void)(device), printk(__VA_ARGS__))
#define dev_notice(device, ...) ((void)(device), printk(__VA_ARGS__))
#define dev_info(device, ...) ((void)(device), printk(__VA_ARGS__))
#define dev_info_ratelimited dev_info
#define dev_WARN dev_warn
#define dev_crit(device, ...) ((void)(device), printk(__VA_ARGS__))
#define dev_dbg(device, ...) ((void)(device), printk(__VA_ARGS__))
#define dev_dbg_ratelimited(device, ...) ((void)(device), printk(__VA_ARGS__))
#define dev_dbg_once(device, ...) ((void)(device), printk(__VA_ARGS__))

struct attribute { const char *name; unsigned mode; };
struct attribute_group { const char *name; struct attribute **attrs; };
struct device_attribute {
    struct attribute attr;
    ssize_t (*show)(struct device *device, struct device_attribute *attribute, char *text);
    ssize_t (*store)(struct device *device, struct device_attribute *attribute, const char *text, size_t length);
};
#define DEVICE_ATTR(name, mode, show, store)                                                       \
    struct device_attribute dev_attr_##name = {{#name, mode}, show, store}
#define DEVICE_ATTR_RO(name) DEVICE_ATTR(name, 0444, name##_show, NULL)
#define DEVICE_ATTR_WO(name) DEVICE_ATTR(name, 0200, NULL, name##_store)
#define DEVICE_ATTR_RW(name) DEVICE_ATTR(name, 0644, name##_show, name##_store)
#define ATTRIBUTE_GROUPS(name)                                                                     \
    static const struct attribute_group name##_group = {.attrs = name##_attrs};                    \
    static const struct attribute_group *name##_groups[] = {&name##_group, NULL}
int sysfs_emit(char *text, const char *format, ...);
int device_add_group(void *device, const struct attribute_group *group);
void device_remove_group(void *device, const struct attribute_group *group);
int devm_device_add_group(struct device *device, const struct attribute_group *group);
#define sysfs_notify(object, folder, name) ((void)(object))
#define kobj_to_dev(object) container_of(object, struct device, kobj)
#define S_IRUGO 0444
#define S_IWUSR 0200
#define sysfs_create_group device_add_group
#define sysfs_remove_group device_remove_group

struct of_device_id { char compatible[128]; const void *data; };
#define of_match_ptr(table) (table)
struct device_driver {
    const char *name;
    const struct of_device_id *of_match_table;
    const struct attribute_group **dev_groups;
    const struct dev_pm_ops *pm;
    struct module *owner;
    bool suppress_bind_attrs;
    enum { PROBE_DEFAULT_STRATEGY, PROBE_PREFER_ASYNCHRONOUS, PROBE_FORCE_SYNCHRONOUS } probe_type;
};

struct resource { resource_size_t start, end; };
#define IORESOURCE_MEM 0x200
#define resource_size(resource) ((resource)->end - (resource)->start + 1)
struct platform_device { struct device dev; const char *name; int id; };
struct platform_driver {
    int (*probe)(struct platform_device *device);
    union {
        void (*remove)(struct platform_device *device);
        void (*remove_new)(struct platform_device *device);
    };
    struct device_driver driver;
    void (*shutdown)(struct platform_device *device);
    bool prevent_deferred_probe;
};
int platform_driver_register(struct platform_driver *driver);
void platform_driver_unregister(struct platform_driver *driver);
#define module_platform_driver(driver) module_driver(driver, platform_driver_register, platform_driver_unregister)
#define builtin_platform_driver module_platform_driver
#define to_platform_device(device) container_of(device, struct platform_device, dev)
#define platform_set_drvdata(device, data) dev_set_drvdata(&(device)->dev, data)
#define platform_get_drvdata(device) dev_get_drvdata(&(device)->dev)
int platform_get_irq(struct platform_device *device, unsigned index);
struct resource *platform_get_resource(struct platform_device *device, unsigned type, unsigned index);
void *devm_platform_ioremap_resource(struct platform_device *device, unsigned index);
#define devm_ioremap_resource(device, resource) devm_platform_ioremap_resource(to_platform_device(device), 0)
#define devm_platform_get_and_ioremap_resource(device, index, found)                               \
    ({ struct resource **__found = (found);                                                        \
       if (__found) *__found = platform_get_resource(device, IORESOURCE_MEM, index);               \
       devm_platform_ioremap_resource(device, index); })
#define platform_get_irq_optional platform_get_irq
#define readl(at) (*(const volatile u32 *)(__ordered(at)))
#define writel(value, at) ((void)(*(volatile u32 *)(__ordered(at)) = (value)))
static inline void *__ordered(const volatile void *at) { barrier(); return (void *)at; }
#define readl_relaxed readl
#define writel_relaxed writel
#define ioread32 readl
#define iowrite32 writel
#define __poll_timeout(wait, read, value, condition, pause_us, timeout_us, ...)                    \
    ({ ktime_t __end = ktime_add_us(ktime_get(), timeout_us);                                      \
       for (bool __late = false;; __late = (timeout_us) && ktime_get() > __end) {                  \
           (value) = read(__VA_ARGS__);                                                            \
           if ((condition) || __late) break;                                                       \
           if (pause_us) wait(pause_us);                                                           \
       }                                                                                           \
       (condition) ? 0 : -ETIMEDOUT; })
#define read_poll_timeout(read, value, condition, pause_us, timeout_us, pause_first, ...)          \
    ({ if (pause_first) fsleep(pause_us);                                                          \
       __poll_timeout(fsleep, read, value, condition, pause_us, timeout_us, __VA_ARGS__); })
#define readl_poll_timeout(at, ...) __poll_timeout(fsleep, readl, __VA_ARGS__, at)
#define readl_poll_timeout_atomic(at, ...) __poll_timeout(udelay, readl, __VA_ARGS__, at)
#define readl_relaxed_poll_timeout readl_poll_timeout
#define readl_relaxed_poll_timeout_atomic readl_poll_timeout_atomic
#define readx_poll_timeout(read, at, ...) __poll_timeout(fsleep, read, __VA_ARGS__, at)
#define read_poll_timeout_atomic(read, value, condition, pause_us, timeout_us, pause_first, ...)   \
    ({ if (pause_first) udelay(pause_us);                                                          \
       __poll_timeout(udelay, read, value, condition, pause_us, timeout_us, __VA_ARGS__); })

void *devm_kzalloc(struct device *device, size_t size, gfp_t flags);
void *devm_kmalloc(struct device *device, size_t size, gfp_t flags);
#define devm_kcalloc(device, count, size, flags) devm_kzalloc(device, array_size(count, size), flags)
#define devm_kmalloc_array(device, count, size, flags) devm_kmalloc(device, array_size(count, size), flags)
void devm_kfree(struct device *device, const void *block);
void devm_remove_action(struct device *device, void (*action)(void *), void *data);
void devm_release_action(struct device *device, void (*action)(void *), void *data);
int devm_add_action(struct device *device, void (*action)(void *), void *data);
int devm_add_action_or_reset(struct device *device, void (*action)(void *), void *data);
static inline void __cancel_work_action(void *work) { cancel_work_sync(work); }
#define devm_work_autocancel(device, item, function)                                               \
    (INIT_WORK(item, function), devm_add_action(device, __cancel_work_action, item))
#define devm_delayed_work_autocancel(device, item, function) devm_work_autocancel(device, &(item)->work, function)

struct clk *devm_clk_get(struct device *device, const char *name);
struct clk *devm_clk_get_enabled(struct device *device, const char *name);
struct clk *clk_get(struct device *device, const char *name);
void clk_put(struct clk *clock);
int clk_prepare_enable(struct clk *clock);
void clk_disable_unprepare(struct clk *clock);
struct clk *devm_clk_get_prepared(struct device *device, const char *name);
int clk_prepare(struct clk *clock);
int clk_enable(struct clk *clock);
void clk_disable(struct clk *clock);
void clk_unprepare(struct clk *clock);
struct regulator *devm_regulator_get(struct device *device, const char *name);
int devm_regulator_get_enable(struct device *device, const char *name);
struct regulator *regulator_get(struct device *device, const char *name);
void regulator_put(struct regulator *supply);
int regulator_enable(struct regulator *supply);
int regulator_disable(struct regulator *supply);

typedef enum { IRQ_NONE, IRQ_HANDLED, IRQ_WAKE_THREAD } irqreturn_t;
typedef irqreturn_t (*irq_handler_t)(int irq, void *data);
#define IRQ_RETVAL(handled) ((handled) ? IRQ_HANDLED : IRQ_NONE)
#define IRQF_TRIGGER_NONE 0
#define IRQF_TRIGGER_RISING 0x1
#define IRQF_TRIGGER_FALLING 0x2
#define IRQF_TRIGGER_HIGH 0x4
#define IRQF_TRIGGER_LOW 0x8
#define IRQF_SHARED 0x80
#define IRQF_ONESHOT 0x2000
#define IRQF_NO_AUTOEN 0x80000
int request_threaded_irq(unsigned irq, irq_handler_t handler, irq_handler_t thread,
                         unsigned long flags, const char *name, void *data);
int devm_request_threaded_irq(struct device *device, unsigned irq, irq_handler_t handler,
                              irq_handler_t thread, unsigned long flags, const char *name, void *data);
#define request_irq(irq, handler, ...) request_threaded_irq(irq, handler, NULL, __VA_ARGS__)
#define devm_request_irq(device, irq, handler, ...) devm_request_threaded_irq(device, irq, handler, NULL, __VA_ARGS__)
void free_irq(unsigned irq, void *data);
void devm_free_irq(struct device *device, unsigned irq, void *data);
void enable_irq(unsigned irq);
void disable_irq(unsigned irq);
void disable_irq_nosync(unsigned irq);
void synchronize_irq(unsigned irq);
void irq_wake_thread(unsigned irq, void *data);
#define IRQ_DISABLE_UNLAZY 0x80000
#define irq_set_status_flags(irq, flags) ((void)(flags))
#define irq_clear_status_flags irq_set_status_flags
#define request_any_context_irq request_irq
#define devm_request_any_context_irq devm_request_irq

enum dma_data_direction { DMA_BIDIRECTIONAL, DMA_TO_DEVICE, DMA_FROM_DEVICE };
#define DMA_BIT_MASK(bits) ((bits) == 64 ? ~0ull : BIT_ULL(bits) - 1)
#define dma_set_mask(device, mask) ((void)(device), 0)
#define dma_set_coherent_mask dma_set_mask
#define DMA_MAPPING_ERROR U32_MAX
#define dma_set_mask_and_coherent dma_set_mask
#define dma_mapping_error(device, address) ((address) == U32_MAX ? -ENOMEM : 0)
dma_addr_t dma_map_single(struct device *device, void *buffer, size_t size, enum dma_data_direction way);
void dma_unmap_single(struct device *device, dma_addr_t address, size_t size, enum dma_data_direction way);
void dma_sync_single_for_cpu(struct device *device, dma_addr_t address, size_t size, enum dma_data_direction way);
void dma_sync_single_for_device(struct device *device, dma_addr_t address, size_t size, enum dma_data_direction way);
void *dma_alloc_coherent(struct device *device, size_t size, dma_addr_t *address, gfp_t flags);
void *dmam_alloc_coherent(struct device *device, size_t size, dma_addr_t *address, gfp_t flags);
void dma_free_coherent(struct device *device, size_t size, void *buffer, dma_addr_t address);

struct i2c_client { struct device dev; struct i2c_adapter *adapter; unsigned short addr; int irq; char name[20]; };
struct i2c_device_id { char name[20]; kernel_ulong_t driver_data; };
struct i2c_driver {
    int (*probe)(struct i2c_client *client);
    void (*remove)(struct i2c_client *client);
    struct device_driver driver;
    const struct i2c_device_id *id_table;
    void (*shutdown)(struct i2c_client *client);
};
int i2c_add_driver(struct i2c_driver *driver);
void i2c_del_driver(struct i2c_driver *driver);
#define module_i2c_driver(driver) module_driver(driver, i2c_add_driver, i2c_del_driver)
#define to_i2c_client(device) container_of(device, struct i2c_client, dev)
#define i2c_set_clientdata platform_set_drvdata
#define i2c_get_clientdata platform_get_drvdata
#define I2C_FUNC_I2C 0x1
#define I2C_FUNC_SMBUS_READ_BYTE_DATA 0x80000
#define I2C_FUNC_SMBUS_WRITE_BYTE_DATA 0x100000
#define I2C_FUNC_SMBUS_READ_WORD_DATA 0x200000
#define I2C_FUNC_SMBUS_WRITE_WORD_DATA 0x400000
#define I2C_FUNC_SMBUS_BYTE_DATA 0x180000
#define I2C_FUNC_SMBUS_WORD_DATA 0x600000
#define i2c_check_functionality(adapter, functions) ((void)(functions), 1)
s32 i2c_smbus_read_byte_data(const struct i2c_client *client, u8 command);
s32 i2c_smbus_write_byte_data(const struct i2c_client *client, u8 command, u8 value);
s32 i2c_smbus_read_word_data(const struct i2c_client *client, u8 command);
s32 i2c_smbus_write_word_data(const struct i2c_client *client, u8 command, u16 value);
#define i2c_smbus_write_word_swapped(client, command, value) i2c_smbus_write_word_data(client, command, swab16(value))
static inline s32 i2c_smbus_read_word_swapped(const struct i2c_client *client, u8 command)
{
    s32 word = i2c_smbus_read_word_data(client, command);
    return word < 0 ? word : swab16(word);
}

#endif
