/* Part of kernel.h: threads and scheduling. */
#pragma once

struct k_thread {
    uint32_t z_state;
};
typedef struct k_thread *k_tid_t;
typedef void (*k_thread_entry_t)(void *p1, void *p2, void *p3);
typedef struct z_thread_stack_element {
    char data;
} k_thread_stack_t;

#define K_PRIO_COOP(x) (-(CONFIG_NUM_COOP_PRIORITIES - (x)))
#define K_PRIO_PREEMPT(x) (x)
#define K_HIGHEST_THREAD_PRIO (-CONFIG_NUM_COOP_PRIORITIES)
#define K_LOWEST_THREAD_PRIO CONFIG_NUM_PREEMPT_PRIORITIES
#define K_HIGHEST_APPLICATION_THREAD_PRIO K_HIGHEST_THREAD_PRIO
#define K_LOWEST_APPLICATION_THREAD_PRIO (K_LOWEST_THREAD_PRIO - 1)
#define K_ESSENTIAL BIT(0)
#define K_FP_REGS BIT(1)

#define K_THREAD_STACK_DEFINE(name, size) k_thread_stack_t __aligned(8) name[ROUND_UP(size, 8)]
#define K_THREAD_STACK_ARRAY_DEFINE(name, count, size)                                             \
    k_thread_stack_t __aligned(8) name[count][ROUND_UP(size, 8)]
#define K_THREAD_STACK_SIZEOF(name) sizeof(name)
#define K_THREAD_STACK_LEN(size) ROUND_UP(size, 8)
#define K_KERNEL_STACK_DEFINE K_THREAD_STACK_DEFINE
#define K_KERNEL_STACK_ARRAY_DEFINE K_THREAD_STACK_ARRAY_DEFINE
#define K_KERNEL_STACK_MEMBER K_THREAD_STACK_DEFINE
#define K_KERNEL_STACK_SIZEOF K_THREAD_STACK_SIZEOF

void(K_THREAD_DEFINE)(k_tid_t thread, void *stack, size_t size, void *entry, void *p1, void *p2,
                      void *p3, int priority, uint32_t options, k_timeout_t delay);
#define K_THREAD_DEFINE(name, size, entry, p1, p2, p3, priority, options, delay_ms)                \
    K_THREAD_STACK_DEFINE(_k_thread_stack_##name, size);                                           \
    struct k_thread _k_thread_obj_##name;                                                          \
    static __attribute__((constructor(Z_INIT_THREADS))) void z_start_##name(void)                  \
    {                                                                                              \
        (K_THREAD_DEFINE)(&_k_thread_obj_##name, _k_thread_stack_##name, size, (void *)(entry),    \
                          (void *)(p1), (void *)(p2), (void *)(p3), priority, options,             \
                          SYS_TIMEOUT_MS(delay_ms));                                               \
    }                                                                                              \
    const k_tid_t name = &_k_thread_obj_##name
#define K_KERNEL_THREAD_DEFINE K_THREAD_DEFINE

k_tid_t k_thread_create(struct k_thread *thread, k_thread_stack_t *stack, size_t size,
                        k_thread_entry_t entry, void *p1, void *p2, void *p3, int priority,
                        uint32_t options, k_timeout_t delay);
void k_thread_start(k_tid_t thread);
void k_thread_abort(k_tid_t thread);
int k_thread_join(struct k_thread *thread, k_timeout_t timeout);
void k_thread_suspend(k_tid_t thread);
void k_thread_resume(k_tid_t thread);
int k_thread_priority_get(k_tid_t thread);
void k_thread_priority_set(k_tid_t thread, int priority);
int k_thread_name_set(k_tid_t thread, const char *name);
const char *k_thread_name_get(k_tid_t thread);
k_tid_t k_current_get(void);

int32_t k_sleep(k_timeout_t timeout);
int32_t k_msleep(int32_t ms);
int32_t k_usleep(int32_t us);
void k_busy_wait(uint32_t us);
void k_wakeup(k_tid_t thread);
void k_yield(void);
bool k_can_yield(void);
int k_is_preempt_thread(void);
void k_sched_lock(void);
void k_sched_unlock(void);
