/* Timers and work items. */
#include <linux/kernel.h>
#ifndef __LINUX_WORKQUEUE
#define __LINUX_WORKQUEUE

struct timer_list { void (*function)(struct timer_list *timer); unsigned long expires; };
void timer_setup(struct timer_list *timer, void (*function)(struct timer_list *), unsigned flags);
int mod_timer(struct timer_list *timer, unsigned long expires);
int timer_pending(const struct timer_list *timer);
int timer_delete(struct timer_list *timer);
int timer_delete_sync(struct timer_list *timer);
int timer_shutdown_sync(struct timer_list *timer);
int timer_shutdown(struct timer_list *timer);
#define TIMER_IRQSAFE 0x200000
#define __AT_LOAD(name, setup) __attribute__((constructor)) static void __load_##name(void) { setup; }
#define DEFINE_TIMER(name, function) struct timer_list name; __AT_LOAD(name, timer_setup(&name, function, 0))
#define add_timer(timer) mod_timer(timer, (timer)->expires)
#define del_timer timer_delete
#define del_timer_sync timer_delete_sync
#define from_timer(owner, timer, member) container_of(timer, typeof(*owner), member)

struct work_struct { void (*func)(struct work_struct *work); };
struct delayed_work { struct work_struct work; };
struct workqueue_struct;
#define system_wq ((struct workqueue_struct *)1)
#define system_long_wq system_wq
#define system_highpri_wq system_wq
#define system_unbound_wq system_wq
#define system_freezable_wq system_wq
#define system_power_efficient_wq system_wq
#define to_delayed_work(item) container_of(item, struct delayed_work, work)
void INIT_WORK(struct work_struct *work, void (*function)(struct work_struct *));
bool __queue_work(struct work_struct *work, unsigned long delay, bool move, struct workqueue_struct *queue);
bool cancel_work(struct work_struct *work);
bool cancel_work_sync(struct work_struct *work);
bool disable_work_sync(struct work_struct *work);
bool disable_work(struct work_struct *work);
bool enable_work(struct work_struct *work);
bool flush_work(struct work_struct *work);
bool work_pending(struct work_struct *work);
#define queue_work(queue, item) __queue_work(item, 0, false, queue)
#define schedule_work(item) queue_work(system_wq, item)
#define INIT_DELAYED_WORK(item, function) INIT_WORK(&(item)->work, function)
#define queue_delayed_work(queue, item, delay) __queue_work(&(item)->work, delay, false, queue)
#define schedule_delayed_work(item, delay) queue_delayed_work(system_wq, item, delay)
#define mod_delayed_work(queue, item, delay) __queue_work(&(item)->work, delay, true, queue)
#define cancel_delayed_work(item) cancel_work(&(item)->work)
#define cancel_delayed_work_sync(item) cancel_work_sync(&(item)->work)
#define disable_delayed_work_sync(item) disable_work_sync(&(item)->work)
#define flush_delayed_work(item) flush_work(&(item)->work)
#define delayed_work_pending(item) work_pending(&(item)->work)
#define disable_delayed_work(item) disable_work(&(item)->work)
#define enable_delayed_work(item) enable_work(&(item)->work)
#define DECLARE_WORK(name, function) struct work_struct name; __AT_LOAD(name, INIT_WORK(&name, function))
#define DECLARE_DELAYED_WORK(name, function) struct delayed_work name; __AT_LOAD(name, INIT_WORK(&name.work, function))

enum { WQ_UNBOUND = 2, WQ_FREEZABLE = 4, WQ_MEM_RECLAIM = 8, WQ_HIGHPRI = 16 };
struct workqueue_struct *alloc_workqueue(const char *format, unsigned flags, int most_active, ...);
#define alloc_ordered_workqueue(format, flags, ...) alloc_workqueue(format, flags, 1)
#define create_singlethread_workqueue(name) alloc_ordered_workqueue(name, 0)
void drain_workqueue(struct workqueue_struct *queue);
void destroy_workqueue(struct workqueue_struct *queue);
#define flush_workqueue drain_workqueue

#endif
