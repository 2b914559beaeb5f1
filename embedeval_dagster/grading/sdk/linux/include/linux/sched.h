/* Locks, wait queues and completions. */
#include <linux/kernel.h>
#ifndef __LINUX_SCHED
#define __LINUX_SCHED

#define MAX_SCHEDULE_TIMEOUT LONG_MAX
void might_sleep(void);
#define cond_resched() might_sleep()
#define current ((struct task_struct *)0)
int signal_pending(void *task);
/* The signals that a scenario sends are all caught. */
#define fatal_signal_pending(task) 0
unsigned long __local_irq(bool masked);
#define local_irq_save(flags) ((flags) = __local_irq(true))
#define local_irq_restore(flags) ((void)__local_irq(flags))
#define local_irq_disable() local_irq_restore(true)
#define local_irq_enable() local_irq_restore(false)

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
#define lockdep_assert_held_write lockdep_assert_held
#define assert_spin_locked lockdep_assert_held
typedef spinlock_t raw_spinlock_t;
#define DEFINE_RAW_SPINLOCK DEFINE_SPINLOCK
#define raw_spin_lock_init spin_lock_init
#define raw_spin_lock spin_lock
#define raw_spin_unlock spin_unlock
#define raw_spin_lock_irq spin_lock_irq
#define raw_spin_unlock_irq spin_unlock_irq
#define raw_spin_lock_irqsave spin_lock_irqsave
#define raw_spin_unlock_irqrestore spin_unlock_irqrestore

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
bool mutex_is_locked(struct mutex *lock);

struct rw_semaphore { int unused; };
#define DECLARE_RWSEM(name) struct rw_semaphore name
#define init_rwsem(lock) ((void)(lock))
void down_read(struct rw_semaphore *lock);
int down_read_interruptible(struct rw_semaphore *lock);
int down_read_trylock(struct rw_semaphore *lock);
void up_read(struct rw_semaphore *lock);
void down_write(struct rw_semaphore *lock);
void up_write(struct rw_semaphore *lock);
#define down_read_killable(lock) (down_read(lock), 0)
#define down_write_killable(lock) (down_write(lock), 0)

struct srcu_struct { int unused; };
#define DEFINE_SRCU(name) struct srcu_struct name
#define DEFINE_STATIC_SRCU(name) static DEFINE_SRCU(name)
#define init_srcu_struct(domain) ((void)(domain), 0)
#define cleanup_srcu_struct(domain) ((void)(domain))
int srcu_read_lock(struct srcu_struct *domain);
void srcu_read_unlock(struct srcu_struct *domain, int section);
void synchronize_srcu(struct srcu_struct *domain);
#define __rcu
#define rcu_read_lock() ((void)srcu_read_lock(NULL))
#define rcu_read_unlock() srcu_read_unlock(NULL, 0)
#define synchronize_rcu() synchronize_srcu(NULL)
#define rcu_dereference(pointer) READ_ONCE(pointer)
#define srcu_dereference(pointer, domain) READ_ONCE(pointer)
#define rcu_access_pointer rcu_dereference
#define rcu_dereference_protected(pointer, held) (pointer)
#define rcu_assign_pointer(pointer, value) smp_store_release(&(pointer), value)
#define RCU_INIT_POINTER WRITE_ONCE

struct __guard { void *lock; unsigned long flags; };
#define __GUARD(kind, take, give)                                                                  \
    static inline struct __guard __take_##kind(void *lock)                                         \
    { unsigned long flags = 0; take; return (struct __guard){lock, flags}; }                       \
    static inline void __give_##kind(struct __guard *held) { give; }
__GUARD(mutex, mutex_lock(lock), mutex_unlock(held->lock))
__GUARD(rwsem_read, down_read(lock), up_read(held->lock))
__GUARD(rwsem_write, down_write(lock), up_write(held->lock))
__GUARD(mutex_intr, if (mutex_lock_interruptible(lock)) lock = NULL, if (held->lock) mutex_unlock(held->lock))
__GUARD(mutex_try, if (!mutex_trylock(lock)) lock = NULL, if (held->lock) mutex_unlock(held->lock))
__GUARD(srcu, srcu_read_lock(lock), srcu_read_unlock(held->lock, 0))
__GUARD(raw_spinlock, spin_lock(lock), spin_unlock(held->lock))
__GUARD(raw_spinlock_irqsave, flags = spin_lock_irq(lock), spin_unlock_irqrestore(held->lock, held->flags))
__GUARD(spinlock, spin_lock(lock), spin_unlock(held->lock))
__GUARD(spinlock_bh, spin_lock_bh(lock), spin_unlock_bh(held->lock))
__GUARD(spinlock_irq, spin_lock_irq(lock), spin_unlock_irq(held->lock))
__GUARD(spinlock_irqsave, flags = spin_lock_irq(lock), spin_unlock_irqrestore(held->lock, held->flags))
#define guard(kind)                                                                                \
    struct __guard __PASTE(__held, __COUNTER__) __attribute__((cleanup(__give_##kind))) = __take_##kind
#define scoped_guard(kind, taken)                                                                  \
    for (struct __guard __held __attribute__((cleanup(__give_##kind))) = __take_##kind(taken),     \
         *__left = NULL; __held.lock && !__left; __left = (void *)1)
#define scoped_cond_guard(kind, otherwise, taken)                                                  \
    for (struct __guard __held __attribute__((cleanup(__give_##kind))) = __take_##kind(taken),     \
         *__left = NULL; !__left; __left = (void *)1)                                              \
        if (!__held.lock) otherwise; else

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
#define wait_event_killable(queue, condition) (wait_event(queue, condition), 0)
#define wait_event_killable_timeout wait_event_timeout
#define __wait_ktime(queue, condition, interruptible, time)                                        \
    ({ long __end = __wait_event(queue, condition, interruptible, ktime_to_ms(time));              \
       __end > 0 ? 0 : __end ?: -ETIME; })
#define wait_event_hrtimeout(queue, condition, time) __wait_ktime(queue, condition, false, time)
#define wait_event_interruptible_hrtimeout(queue, condition, time) __wait_ktime(queue, condition, true, time)
/* Exclusive waiters are all woken, which a correct waiter cannot tell from the real thing. */
#define wait_event_interruptible_exclusive wait_event_interruptible
#define wake_up_interruptible_sync wake_up_interruptible
#define wake_up_interruptible_sync_poll wake_up_interruptible_poll
#define __wait_locked(queue, condition, lock, interruptible, timeout)                              \
    ({ bool __holds = true; long __time = (timeout);                                              \
       if (!(condition)) {                                                                         \
           spin_unlock_irq(&(lock));                                                               \
           __time = __wait_event(queue, (spin_lock_irq(&(lock)),                                   \
               (__holds = (condition)) || (spin_unlock_irq(&(lock)), 0)), interruptible, __time); \
       }                                                                                           \
       if (!__holds) spin_lock_irq(&(lock));                                                      \
       __time; })
#define wait_event_lock_irq(queue, condition, lock) ((void)__wait_locked(queue, condition, lock, false, LONG_MAX))
#define wait_event_lock_irq_timeout(queue, condition, lock, timeout) __wait_locked(queue, condition, lock, false, timeout)
#define wait_event_interruptible_lock_irq(queue, condition, lock)                                  \
    (__wait_locked(queue, condition, lock, true, LONG_MAX) < 0 ? -ERESTARTSYS : 0)
#define wait_event_interruptible_lock_irq_timeout(queue, condition, lock, timeout)                 \
    __wait_locked(queue, condition, lock, true, timeout)

#define TASK_RUNNING 0
#define TASK_INTERRUPTIBLE 1
#define TASK_UNINTERRUPTIBLE 2
typedef struct wait_queue_entry { int unused; } wait_queue_entry_t;
#define DEFINE_WAIT(name) wait_queue_entry_t name
void prepare_to_wait(wait_queue_head_t *queue, wait_queue_entry_t *entry, int state);
long schedule_timeout(long timeout);
#define finish_wait(queue, entry) prepare_to_wait(queue, entry, TASK_RUNNING)
#define schedule() ((void)schedule_timeout(MAX_SCHEDULE_TIMEOUT))
#define __sleep_for(state, timeout) (prepare_to_wait(NULL, NULL, state), schedule_timeout(timeout))
#define schedule_timeout_interruptible(timeout) __sleep_for(TASK_INTERRUPTIBLE, timeout)
#define schedule_timeout_uninterruptible(timeout) __sleep_for(TASK_UNINTERRUPTIBLE, timeout)
#define msleep_interruptible(ms) ((unsigned long)schedule_timeout_interruptible(ms))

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
#define wait_for_completion_killable(c) (wait_for_completion(c), 0)

struct semaphore { struct completion units; };
#define DEFINE_SEMAPHORE(name, count) struct semaphore name = {{count}}
static inline void sema_init(struct semaphore *s, int count) { s->units.done = count; }
static inline void up(struct semaphore *s) { complete(&s->units); }
#define down(s) wait_for_completion(&(s)->units)
#define down_interruptible(s) (wait_for_completion_interruptible(&(s)->units) ? -EINTR : 0)
#define down_trylock(s) (!try_wait_for_completion(&(s)->units))

#endif
