#pragma once

#include <zephyr/sys/util.h>

/* Positions count modulo twice the size, which tells a full buffer from an empty one. */
struct ring_buf_index {
    uint32_t done, claimed;
};

struct ring_buf {
    uint8_t *buffer;
    uint32_t size;
    struct ring_buf_index put, get;
};

#define RING_BUF_INIT(data, bytes) {.buffer = (data), .size = (bytes)}
#define RING_BUF_DECLARE(name, bytes)                                                              \
    static uint8_t _ring_buffer_data_##name[bytes];                                                \
    struct ring_buf name = RING_BUF_INIT(_ring_buffer_data_##name, bytes)
#define RING_BUF_ITEM_DECLARE(name, words) RING_BUF_DECLARE(name, 4 * (words))
#define RING_BUF_ITEM_DECLARE_SIZE(name, words) RING_BUF_ITEM_DECLARE(name, words)
#define RING_BUF_ITEM_DECLARE_POW2(name, power) RING_BUF_ITEM_DECLARE(name, BIT(power))
#define RING_BUF_ITEM_SIZEOF(x) DIV_ROUND_UP(sizeof(x), 4)

void ring_buf_init(struct ring_buf *ring, uint32_t size, uint8_t *data);
void ring_buf_reset(struct ring_buf *ring);
bool ring_buf_is_empty(const struct ring_buf *ring);
uint32_t ring_buf_capacity_get(const struct ring_buf *ring);
uint32_t ring_buf_space_get(const struct ring_buf *ring);
uint32_t ring_buf_size_get(const struct ring_buf *ring);
uint32_t ring_buf_put_claim(struct ring_buf *ring, uint8_t **data, uint32_t size);
int ring_buf_put_finish(struct ring_buf *ring, uint32_t size);
uint32_t ring_buf_put(struct ring_buf *ring, const uint8_t *data, uint32_t size);
uint32_t ring_buf_get_claim(struct ring_buf *ring, uint8_t **data, uint32_t size);
int ring_buf_get_finish(struct ring_buf *ring, uint32_t size);
uint32_t ring_buf_get(struct ring_buf *ring, uint8_t *data, uint32_t size);
uint32_t ring_buf_peek(struct ring_buf *ring, uint8_t *data, uint32_t size);

void ring_buf_item_init(struct ring_buf *ring, uint32_t words, uint32_t *data);
uint32_t ring_buf_item_space_get(const struct ring_buf *ring);
int ring_buf_item_put(struct ring_buf *ring, uint16_t type, uint8_t value, uint32_t *data, uint8_t words);
int ring_buf_item_get(struct ring_buf *ring, uint16_t *type, uint8_t *value, uint32_t *data, uint8_t *words);
