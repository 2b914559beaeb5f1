/* Time, locks, wait queues and completions. */
#include <linux/kernel.h>
#ifndef __LINUX_SCHED
#define __LINUX_SCHED

#define HZ 1000
#define MSEC_PER_SEC 1000l
#define USEC_PER_MSEC 1000l
#define MAX_SCHEDULE_TIMEOUT LONG_MAX
ktime_t ktime_get(void);
#define ktime_get_ns() ((u64)ktime_get())
#define ktime_to_ms(time) ((time) / 1000000)
#define ktime_add_us(time, us) ((time) + (us) * 1000ll)
#define ktime_add_ms(time, ms) ((time) + (ms) * 1000000ll)
#define ktime_after(a, b) ((a) > (b))
#define ktime_before(a, b) ((a) < (b))
unsigned long __jiffies(void);
#define jiffies __jiffies()
#define msecs_to_jiffies(ms) ((unsigned long)(ms))
#define usecs_to_jiffies(us) ((unsigned long)DIV_ROUND_UP(us, 1000))
#define jiffies_to_msecs(count) ((unsigned)(count))
#define time_after(a, b) ((long)((b) - (a)) < 0)
#define time_after_eq(a, b) ((long)((a) - (b)) >= 0)
#define time_before(a, b) time_after(b, a)
#define time_before_eq(a, b) time_after_eq(b, a)
void udelay(unsigned long us);
void msleep(unsigned ms);
void usleep_range(unsigned long least, unsigned long most);
void might_sleep(void);
#define mdelay(ms) udelay((ms) * 1000)
#define ndelay(ns) udelay(DIV_ROUND_UP(ns, 1000))
#define fsleep(us) usleep_range(us, us)
#define cond_resched() might_sleep()
#define current ((struct task_struct *)0)
int signal_pending(void *task);

typedef struct { int unused; } spinlock_t;
#define DEFINE_SPINLOCK(name) spinlock_t name
#define __SPIN_LOCK_UNLOCKED(name) {0}
#define __MUTEX_INITIALIZER(name) {0}
#define __WAIT_QUEUE_HEAD_INITIALIZER(name) {0}
#define spin_lock_init(lock) ((void)(lock))
#define lockdep_assert_held(lock) ((void)(lock))
void spin_lock(spinlock_t *lock);
void spin_unlock(spinlock_t *lock);
void spin_lock_bh(spinlock_t *lock);
void spin_unlock_bh(spinlock_t *lock);
unsigned long spin_lock_irq(spinlock_t *lock);
void spin_unlock_irqrestore(spinlock_t *lock, unsigned long flags);
#define spin_lock_irqsave(lock, flags) ((flags) = spin_lock_irq(lock))
#define spin_unlock_irq(lock) spin_unlock_irqrestore(lock, 0)

struct mutex { int unused; };
#define DEFINE_MUTEX(name) struct mutex name
#define mutex_init(lock) ((void)(lock))
#define mutex_destroy(lock) ((void)(lock))
#define devm_mutex_init(device, lock) ((void)(lock), 0)
void mutex_lock(struct mutex *lock);
int mutex_lock_interruptible(struct mutex *lock);
int mutex_lock_killable(struct mutex *lock);
int mutex_trylock(struct mutex *lock);
void mutex_unlock(struct mutex *lock);

/* Readers exclude each other too, which is stricter than the real lock but never wrong. */
struct rw_semaphore { struct mutex mutex; };
#define DECLARE_RWSEM(name) struct rw_semaphore name
#define init_rwsem(lock) ((void)(lock))
#define down_read(lock) mutex_lock(&(lock)->mutex)
#define down_read_interruptible(lock) mutex_lock_interruptible(&(lock)->mutex)
#define down_read_killable(lock) mutex_lock_killable(&(lock)->mutex)
#define up_read(lock) mutex_unlock(&(lock)->mutex)
#define down_write down_read
#define up_write up_read

struct __guard { void *lock; unsigned long flags; };
#define __GUARD(kind, take, give)                                                                  \
    static inline struct __guard __take_##kind(void *lock)                                         \
    { unsigned long flags = 0; take; return (struct __guard){lock, flags}; }                       \
    static inline void __give_##kind(struct __guard *held) { give; }
__GUARD(mutex, mutex_lock(lock), mutex_unlock(held->lock))
__GUARD(rwsem_read, mutex_lock(lock), mutex_unlock(held->lock))
__GUARD(rwsem_write, mutex_lock(lock), mutex_unlock(held->lock))
__GUARD(spinlock, spin_lock(lock), spin_unlock(held->lock))
__GUARD(spinlock_bh, spin_lock_bh(lock), spin_unlock_bh(held->lock))
__GUARD(spinlock_irq, spin_lock_irq(lock), spin_unlock_irq(held->lock))
__GUARD(spinlock_irqsave, flags = spin_lock_irq(lock), spin_unlock_irqrestore(held->lock, held->flags))
#define guard(kind)                                                                                \
    struct __guard __PASTE(__held, __COUNTER__) __attribute__((cleanup(__give_##kind))) = __take_##kind
#define scoped_guard(kind, lock)                                                                   \
    for (struct __guard __held __attribute__((cleanup(__give_##kind))) = __take_##kind(lock),      \
         *__left = NULL; !__left; __left = (void *)1)

/* A waiter notes the count before it tests its condition, so that no wake-up is lost. */
typedef struct wait_queue_head { int unused; } wait_queue_head_t;
#define DECLARE_WAIT_QUEUE_HEAD(name) wait_queue_head_t name
#define init_waitqueue_head(queue) ((void)(queue))
unsigned __wake_count(wait_queue_head_t *queue, bool interruptible);
long __sleep_on(wait_queue_head_t *queue, bool interruptible, unsigned count, long timeout);
void wake_up(wait_queue_head_t *queue);
void wake_up_interruptible(wait_queue_head_t *queue);
#define wake_up_all wake_up
#define wake_up_interruptible_all wake_up_interruptible
#define wake_up_poll(queue, events) wake_up(queue)
#define wake_up_interruptible_poll(queue, events) wake_up_interruptible(queue)
#define __wait_event(queue, condition, interruptible, timeout)                                     \
    ({ long __left = (timeout);                                                                    \
       for (;;) {                                                                                  \
           unsigned __count = __wake_count(&(queue), interruptible);                               \
           if (condition) { __left += !__left; break; }                                            \
           if (!__left || (__left = __sleep_on(&(queue), interruptible, __count, __left)) < 0)     \
               break;                                                                              \
       }                                                                                           \
       __left; })
#define wait_event(queue, condition) ((void)__wait_event(queue, condition, false, LONG_MAX))
#define wait_event_timeout(queue, condition, timeout) __wait_event(queue, condition, false, timeout)
#define wait_event_interruptible(queue, condition)                                                 \
    (__wait_event(queue, condition, true, LONG_MAX) < 0 ? -ERESTARTSYS : 0)
#define wait_event_interruptible_timeout(queue, condition, timeout)                                \
    __wait_event(queue, condition, true, timeout)

struct completion { unsigned done; wait_queue_head_t wait; };
#define DECLARE_COMPLETION(name) struct completion name = {0}
#define DECLARE_COMPLETION_ONSTACK DECLARE_COMPLETION
#define reinit_completion(completion) WRITE_ONCE((completion)->done, 0)
#define init_completion reinit_completion
#define completion_done(completion) (READ_ONCE((completion)->done) != 0)
void complete(struct completion *completion);
void complete_all(struct completion *completion);
bool try_wait_for_completion(struct completion *completion);
#define wait_for_completion(c) wait_event((c)->wait, try_wait_for_completion(c))
#define wait_for_completion_interruptible(c) wait_event_interruptible((c)->wait, try_wait_for_completion(c))
#define wait_for_completion_timeout(c, timeout)                                                    \
    ((unsigned long)wait_event_timeout((c)->wait, try_wait_for_completion(c), timeout))
#define wait_for_completion_killable_timeout(c, timeout) ((long)wait_for_completion_timeout(c, timeout))
#define wait_for_completion_interruptible_timeout(c, timeout)                                      \
    wait_event_interruptible_timeout((c)->wait, try_wait_for_completion(c), timeout)

#endif
