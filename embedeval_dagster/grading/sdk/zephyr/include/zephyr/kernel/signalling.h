/* Part of kernel.h: semaphores, mutexes, condition variables, events and polling. */
#pragma once

struct k_sem {
    uint32_t z_state, z_initial, limit;
};
#define K_SEM_MAX_LIMIT UINT_MAX
#define Z_SEM_INITIALIZER(name, initial, limit) {Z_DEFINED, initial, limit}
#define K_SEM_DEFINE(name, initial, limit)                                                         \
    struct k_sem name = Z_SEM_INITIALIZER(name, initial, limit);                                   \
    BUILD_ASSERT((limit) != 0 && (initial) <= (limit))

int k_sem_init(struct k_sem *sem, unsigned int initial, unsigned int limit);
int k_sem_take(struct k_sem *sem, k_timeout_t timeout);
void k_sem_give(struct k_sem *sem);
void k_sem_reset(struct k_sem *sem);
unsigned int k_sem_count_get(struct k_sem *sem);

struct k_mutex {
    uint32_t z_state;
};
#define Z_MUTEX_INITIALIZER(name) {Z_DEFINED}
#define K_MUTEX_DEFINE(name) struct k_mutex name = {Z_DEFINED}

int k_mutex_init(struct k_mutex *mutex);
int k_mutex_lock(struct k_mutex *mutex, k_timeout_t timeout);
int k_mutex_unlock(struct k_mutex *mutex);

struct k_condvar {
    uint32_t z_state;
};
#define Z_CONDVAR_INITIALIZER(name) {Z_DEFINED}
#define K_CONDVAR_DEFINE(name) struct k_condvar name = {Z_DEFINED}

int k_condvar_init(struct k_condvar *condvar);
int k_condvar_signal(struct k_condvar *condvar);
int k_condvar_broadcast(struct k_condvar *condvar);
int k_condvar_wait(struct k_condvar *condvar, struct k_mutex *mutex, k_timeout_t timeout);

struct k_event {
    uint32_t z_state;
};
#define Z_EVENT_INITIALIZER(name) {Z_DEFINED}
#define K_EVENT_DEFINE(name) struct k_event name = {Z_DEFINED}

void k_event_init(struct k_event *event);
uint32_t k_event_post(struct k_event *event, uint32_t events);
uint32_t k_event_set(struct k_event *event, uint32_t events);
uint32_t k_event_set_masked(struct k_event *event, uint32_t events, uint32_t mask);
uint32_t k_event_clear(struct k_event *event, uint32_t events);
uint32_t k_event_test(struct k_event *event, uint32_t mask);
uint32_t k_event_wait(struct k_event *event, uint32_t events, bool reset, k_timeout_t timeout);
uint32_t k_event_wait_all(struct k_event *event, uint32_t events, bool reset, k_timeout_t timeout);
uint32_t k_event_wait_safe(struct k_event *event, uint32_t events, bool reset, k_timeout_t timeout);
uint32_t k_event_wait_all_safe(struct k_event *event, uint32_t events, bool reset, k_timeout_t timeout);

#define K_POLL_TYPE_IGNORE 0
#define K_POLL_TYPE_SIGNAL 1
#define K_POLL_TYPE_SEM_AVAILABLE 2
#define K_POLL_TYPE_DATA_AVAILABLE 4
#define K_POLL_TYPE_FIFO_DATA_AVAILABLE K_POLL_TYPE_DATA_AVAILABLE
#define K_POLL_TYPE_MSGQ_DATA_AVAILABLE 8
#define K_POLL_STATE_NOT_READY 0
#define K_POLL_STATE_SIGNALED 1
#define K_POLL_STATE_SEM_AVAILABLE 2
#define K_POLL_STATE_DATA_AVAILABLE 4
#define K_POLL_STATE_FIFO_DATA_AVAILABLE K_POLL_STATE_DATA_AVAILABLE
#define K_POLL_STATE_MSGQ_DATA_AVAILABLE 8
#define K_POLL_STATE_CANCELLED 32
#define K_POLL_MODE_NOTIFY_ONLY 0

struct k_poll_signal {
    unsigned int signaled;
    int result;
};

struct k_poll_event {
    uint8_t type, state, mode, tag;
    union {
        void *obj;
        struct k_poll_signal *signal;
        struct k_sem *sem;
        struct k_fifo *fifo;
        struct k_queue *queue;
        struct k_msgq *msgq;
    };
};

#define K_POLL_SIGNAL_INITIALIZER(name) {0, 0}
#define K_POLL_EVENT_STATIC_INITIALIZER(type, mode, object, tag) {type, 0, mode, tag, {object}}
#define K_POLL_EVENT_INITIALIZER(type, mode, object) {type, 0, mode, 0, {object}}

void k_poll_event_init(struct k_poll_event *event, uint32_t type, int mode, void *object);
int k_poll(struct k_poll_event *events, int count, k_timeout_t timeout);
void k_poll_signal_init(struct k_poll_signal *signal);
void k_poll_signal_reset(struct k_poll_signal *signal);
void k_poll_signal_check(struct k_poll_signal *signal, unsigned int *signaled, int *result);
int k_poll_signal_raise(struct k_poll_signal *signal, int result);
