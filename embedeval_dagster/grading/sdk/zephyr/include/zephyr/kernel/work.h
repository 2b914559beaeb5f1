/* Part of kernel.h: work queues. */
#pragma once

struct k_work;
typedef void (*k_work_handler_t)(struct k_work *work);

struct k_work {
    uint32_t z_state;
    k_work_handler_t handler;
};
struct k_work_delayable {
    struct k_work work;
};
struct k_work_sync {
    uint32_t z_unused;
};
struct k_work_q {
    struct k_thread thread;
};
struct k_work_queue_config {
    const char *name;
    bool no_yield, essential;
    uint32_t work_timeout_ms;
};

enum { K_WORK_RUNNING = 1, K_WORK_CANCELING = 2, K_WORK_QUEUED = 4, K_WORK_DELAYED = 8, K_WORK_FLUSHING = 16 };

extern struct k_work_q k_sys_work_q;

#define Z_WORK_INITIALIZER(handler) {Z_DEFINED, handler}
#define Z_WORK_DELAYABLE_INITIALIZER(handler) {{Z_DEFINED, handler}}
#define K_WORK_DEFINE(name, handler) struct k_work name = Z_WORK_INITIALIZER(handler)
#define K_WORK_DELAYABLE_DEFINE(name, handler)                                                     \
    struct k_work_delayable name = Z_WORK_DELAYABLE_INITIALIZER(handler)

void k_work_init(struct k_work *work, k_work_handler_t handler);
int k_work_submit(struct k_work *work);
int k_work_submit_to_queue(struct k_work_q *queue, struct k_work *work);
int k_work_busy_get(const struct k_work *work);
bool k_work_is_pending(const struct k_work *work);
bool k_work_flush(struct k_work *work, struct k_work_sync *sync);
int k_work_cancel(struct k_work *work);
bool k_work_cancel_sync(struct k_work *work, struct k_work_sync *sync);

void k_work_init_delayable(struct k_work_delayable *work, k_work_handler_t handler);
int k_work_schedule(struct k_work_delayable *work, k_timeout_t delay);
int k_work_schedule_for_queue(struct k_work_q *queue, struct k_work_delayable *work, k_timeout_t delay);
int k_work_reschedule(struct k_work_delayable *work, k_timeout_t delay);
int k_work_reschedule_for_queue(struct k_work_q *queue, struct k_work_delayable *work, k_timeout_t delay);
int k_work_delayable_busy_get(const struct k_work_delayable *work);
bool k_work_delayable_is_pending(const struct k_work_delayable *work);
k_ticks_t k_work_delayable_expires_get(const struct k_work_delayable *work);
k_ticks_t k_work_delayable_remaining_get(const struct k_work_delayable *work);
bool k_work_flush_delayable(struct k_work_delayable *work, struct k_work_sync *sync);
int k_work_cancel_delayable(struct k_work_delayable *work);
bool k_work_cancel_delayable_sync(struct k_work_delayable *work, struct k_work_sync *sync);
static inline struct k_work_delayable *k_work_delayable_from_work(struct k_work *work)
{
    return (struct k_work_delayable *)work;
}

void k_work_queue_init(struct k_work_q *queue);
void k_work_queue_start(struct k_work_q *queue, k_thread_stack_t *stack, size_t size, int priority,
                        const struct k_work_queue_config *config);
int k_work_queue_drain(struct k_work_q *queue, bool plug);
int k_work_queue_unplug(struct k_work_q *queue);
k_tid_t k_work_queue_thread_get(struct k_work_q *queue);
