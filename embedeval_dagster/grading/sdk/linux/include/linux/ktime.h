/* Clocks, jiffies and delays. */
#include <linux/kernel.h>
#ifndef __LINUX_KTIME
#define __LINUX_KTIME

#define HZ 1000
#define MSEC_PER_SEC 1000l
#define USEC_PER_MSEC 1000l
#define USEC_PER_SEC 1000000l
#define NSEC_PER_USEC 1000l
#define NSEC_PER_MSEC 1000000l
#define NSEC_PER_SEC 1000000000l
#define KTIME_MAX S64_MAX
ktime_t ktime_get(void);
#define ktime_get_boottime ktime_get
#define ktime_get_raw ktime_get
#define ktime_get_ns() ((u64)ktime_get())
#define ktime_get_boottime_ns ktime_get_ns
#define ktime_set(seconds, ns) ((ktime_t)(seconds) * NSEC_PER_SEC + (ns))
#define ns_to_ktime(ns) ((ktime_t)(ns))
#define ms_to_ktime(ms) ((ktime_t)(ms) * NSEC_PER_MSEC)
#define ktime_to_ns(time) ((s64)(time))
#define ktime_divns(time, by) ((s64)(time) / (s64)(by))
#define ktime_to_us(time) ktime_divns(time, NSEC_PER_USEC)
#define ktime_to_ms(time) ktime_divns(time, NSEC_PER_MSEC)
#define ktime_add(a, b) ((a) + (b))
#define ktime_sub(a, b) ((a) - (b))
#define ktime_add_ns ktime_add
#define ktime_sub_ns ktime_sub
#define ktime_add_us(time, us) ((time) + (s64)(us) * NSEC_PER_USEC)
#define ktime_sub_us(time, us) ((time) - (s64)(us) * NSEC_PER_USEC)
#define ktime_add_ms(time, ms) ((time) + ms_to_ktime(ms))
#define ktime_sub_ms(time, ms) ((time) - ms_to_ktime(ms))
#define ktime_us_delta(later, earlier) ktime_to_us((later) - (earlier))
#define ktime_ms_delta(later, earlier) ktime_to_ms((later) - (earlier))
#define ktime_after(a, b) ((a) > (b))
#define ktime_before(a, b) ((a) < (b))
static inline int ktime_compare(ktime_t a, ktime_t b) { return (a > b) - (a < b); }

unsigned long __jiffies(void);
#define jiffies __jiffies()
#define get_jiffies_64() ((u64)jiffies)
#define msecs_to_jiffies(ms) ((unsigned long)(ms))
#define usecs_to_jiffies(us) ((unsigned long)DIV_ROUND_UP((unsigned)(us), 1000))
#define nsecs_to_jiffies(ns) ((unsigned long)((u64)(ns) / NSEC_PER_MSEC))
#define jiffies_to_msecs(count) ((unsigned)(count))
#define jiffies_to_usecs(count) ((unsigned)(count) * 1000)
#define time_after(a, b) ((long)((b) - (a)) < 0)
#define time_after_eq(a, b) ((long)((a) - (b)) >= 0)
#define time_before(a, b) time_after(b, a)
#define time_before_eq(a, b) time_after_eq(b, a)
#define time_after64(a, b) ((s64)((b) - (a)) < 0)
#define time_after_eq64(a, b) ((s64)((a) - (b)) >= 0)
#define time_before64(a, b) time_after64(b, a)
#define time_is_before_jiffies(a) time_after(jiffies, a)
#define time_is_after_jiffies(a) time_before(jiffies, a)
#define time_is_before_eq_jiffies(a) time_after_eq(jiffies, a)
#define time_is_after_eq_jiffies(a) time_before_eq(jiffies, a)

void udelay(unsigned long us);
void msleep(unsigned ms);
void usleep_range(unsigned long least, unsigned long most);
#define mdelay(ms) udelay((ms) * 1000)
#define ndelay(ns) udelay(DIV_ROUND_UP(ns, 1000))
#define fsleep(us) usleep_range(us, us)
#define ssleep(seconds) msleep((seconds) * 1000)

#endif
