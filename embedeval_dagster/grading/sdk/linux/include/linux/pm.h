/* System sleep. */
#include <linux/kernel.h>
#ifndef __LINUX_PM
#define __LINUX_PM

#define CONFIG_PM 1
#define CONFIG_PM_SLEEP 1
struct device;
typedef int (*__pm_call)(struct device *device);
struct dev_pm_ops {
    __pm_call prepare, suspend, suspend_late, suspend_noirq, resume_noirq, resume_early, resume;
    void (*complete)(struct device *device);
    __pm_call freeze, thaw, poweroff, restore;
};
#define pm_ptr(ops) (ops)
#define pm_sleep_ptr(ops) (ops)
#define SYSTEM_SLEEP_PM_OPS(down, up) .suspend = down, .resume = up,
#define LATE_SYSTEM_SLEEP_PM_OPS(down, up) .suspend_late = down, .resume_early = up,
#define NOIRQ_SYSTEM_SLEEP_PM_OPS(down, up) .suspend_noirq = down, .resume_noirq = up,
#define SET_SYSTEM_SLEEP_PM_OPS SYSTEM_SLEEP_PM_OPS
#define SET_LATE_SYSTEM_SLEEP_PM_OPS LATE_SYSTEM_SLEEP_PM_OPS
#define SET_NOIRQ_SYSTEM_SLEEP_PM_OPS NOIRQ_SYSTEM_SLEEP_PM_OPS
#define DEFINE_SIMPLE_DEV_PM_OPS(name, down, up) const struct dev_pm_ops name = {SYSTEM_SLEEP_PM_OPS(down, up)}
#define DEFINE_NOIRQ_DEV_PM_OPS(name, down, up) const struct dev_pm_ops name = {NOIRQ_SYSTEM_SLEEP_PM_OPS(down, up)}
#define SIMPLE_DEV_PM_OPS DEFINE_SIMPLE_DEV_PM_OPS

#endif
