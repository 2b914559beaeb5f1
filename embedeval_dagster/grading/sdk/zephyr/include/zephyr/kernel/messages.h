/* Part of kernel.h: message queues and linked queues. */
#pragma once

struct k_msgq {
    uint32_t z_state;
    char *buffer_start;
    size_t msg_size;
    uint32_t max_msgs;
};
#define Z_MSGQ_INITIALIZER(name, buffer, size, count) {Z_DEFINED, buffer, size, count}
#define K_MSGQ_DEFINE(name, size, count, align)                                                    \
    static char __aligned(align) _k_fifo_buf_##name[(count) * (size)];                             \
    struct k_msgq name = Z_MSGQ_INITIALIZER(name, _k_fifo_buf_##name, size, count)

void k_msgq_init(struct k_msgq *queue, char *buffer, size_t size, uint32_t count);
int k_msgq_put(struct k_msgq *queue, const void *data, k_timeout_t timeout);
int k_msgq_get(struct k_msgq *queue, void *data, k_timeout_t timeout);
int k_msgq_peek(struct k_msgq *queue, void *data);
int k_msgq_peek_at(struct k_msgq *queue, void *data, uint32_t index);
void k_msgq_purge(struct k_msgq *queue);
uint32_t k_msgq_num_free_get(struct k_msgq *queue);
uint32_t k_msgq_num_used_get(struct k_msgq *queue);

struct k_queue {
    uint32_t z_state;
};
#define K_QUEUE_DEFINE(name) struct k_queue name = {Z_DEFINED}

void k_queue_init(struct k_queue *queue);
void k_queue_append(struct k_queue *queue, void *item);
void k_queue_prepend(struct k_queue *queue, void *item);
void *k_queue_get(struct k_queue *queue, k_timeout_t timeout);
bool k_queue_remove(struct k_queue *queue, void *item);
bool k_queue_unique_append(struct k_queue *queue, void *item);
void k_queue_cancel_wait(struct k_queue *queue);
int k_queue_is_empty(struct k_queue *queue);
void *k_queue_peek_head(struct k_queue *queue);
void *k_queue_peek_tail(struct k_queue *queue);

struct k_fifo {
    struct k_queue _queue;
};
#define Z_FIFO_INITIALIZER(name) {{Z_DEFINED}}
#define K_FIFO_DEFINE(name) struct k_fifo name = {{Z_DEFINED}}

void k_fifo_init(struct k_fifo *fifo);
void k_fifo_put(struct k_fifo *fifo, void *item);
void *k_fifo_get(struct k_fifo *fifo, k_timeout_t timeout);
void k_fifo_cancel_wait(struct k_fifo *fifo);
int k_fifo_is_empty(struct k_fifo *fifo);
void *k_fifo_peek_head(struct k_fifo *fifo);
void *k_fifo_peek_tail(struct k_fifo *fifo);

struct k_lifo {
    struct k_queue _queue;
};
#define K_LIFO_DEFINE(name) struct k_lifo name = {{Z_DEFINED}}

void k_lifo_init(struct k_lifo *lifo);
void k_lifo_put(struct k_lifo *lifo, void *item);
void *k_lifo_get(struct k_lifo *lifo, k_timeout_t timeout);
