/* Lists and ring buffers. They take no lock, so an interrupt can fall anywhere inside them. */
#include <zephyr/sys/dlist.h>
#include <zephyr/sys/ring_buffer.h>
#include <zephyr/sys/slist.h>

void sys_slist_insert(sys_slist_t *list, sys_snode_t *previous, sys_snode_t *node)
{
    sys_snode_t **link = previous ? &previous->next : &list->head;
    node->next = *link;
    *link = node;
    if (!node->next)
        list->tail = node;
}

void sys_slist_remove(sys_slist_t *list, sys_snode_t *previous, sys_snode_t *node)
{
    *(previous ? &previous->next : &list->head) = node->next;
    if (list->tail == node)
        list->tail = previous;
    node->next = NULL;
}

void sys_slist_append_list(sys_slist_t *list, void *head, void *tail)
{
    if (head && tail) {
        *(list->tail ? &list->tail->next : &list->head) = head;
        list->tail = tail;
    }
}

void sys_slist_prepend(sys_slist_t *list, sys_snode_t *node) { sys_slist_insert(list, NULL, node); }

void sys_slist_append(sys_slist_t *list, sys_snode_t *node)
{
    node->next = NULL;
    sys_slist_append_list(list, node, node);
}

void sys_slist_merge_slist(sys_slist_t *list, sys_slist_t *other)
{
    sys_slist_append_list(list, other->head, other->tail);
    sys_slist_init(other);
}

sys_snode_t *sys_slist_get(sys_slist_t *list)
{
    sys_snode_t *node = list->head;
    if (node && !(list->head = node->next))
        list->tail = NULL;
    return node;
}

bool sys_slist_find(const sys_slist_t *list, const sys_snode_t *node, sys_snode_t **previous)
{
    sys_snode_t *before = NULL, *at = list->head;
    for (; at && at != node; at = at->next)
        before = at;
    if (previous)
        *previous = before;
    return at;
}

bool sys_slist_find_and_remove(sys_slist_t *list, sys_snode_t *node)
{
    sys_snode_t *previous;
    bool found = sys_slist_find(list, node, &previous);
    if (found)
        sys_slist_remove(list, previous, node);
    return found;
}

size_t sys_slist_len(const sys_slist_t *list)
{
    size_t length = 0;
    for (sys_snode_t *at = list->head; at; at = at->next)
        length++;
    return length;
}

void sys_dlist_init(sys_dlist_t *list) { list->head = list->tail = list; }
void sys_dnode_init(sys_dnode_t *node) { node->next = node->prev = NULL; }
bool sys_dnode_is_linked(const sys_dnode_t *node) { return node->next; }
bool sys_dlist_is_empty(const sys_dlist_t *list) { return list->head == list; }
bool sys_dlist_is_head(const sys_dlist_t *list, const sys_dnode_t *node) { return list->head == node; }
bool sys_dlist_is_tail(const sys_dlist_t *list, const sys_dnode_t *node) { return list->tail == node; }
bool sys_dlist_has_multiple_nodes(const sys_dlist_t *list) { return list->head != list->tail; }
sys_dnode_t *sys_dlist_peek_head(const sys_dlist_t *list) { return sys_dlist_peek_next(list, list); }
sys_dnode_t *sys_dlist_peek_tail(const sys_dlist_t *list) { return sys_dlist_peek_prev(list, list); }
void sys_dlist_append(sys_dlist_t *list, sys_dnode_t *node) { sys_dlist_insert(list, node); }
void sys_dlist_prepend(sys_dlist_t *list, sys_dnode_t *node) { sys_dlist_insert(list->head, node); }

sys_dnode_t *sys_dlist_peek_next(const sys_dlist_t *list, const sys_dnode_t *node)
{
    return node && node->next != list ? node->next : NULL;
}

sys_dnode_t *sys_dlist_peek_prev(const sys_dlist_t *list, const sys_dnode_t *node)
{
    return node && node->prev != list ? node->prev : NULL;
}

void sys_dlist_insert(sys_dnode_t *successor, sys_dnode_t *node)
{
    node->next = successor;
    node->prev = successor->prev;
    node->prev->next = node;
    successor->prev = node;
}

void sys_dlist_remove(sys_dnode_t *node)
{
    node->prev->next = node->next;
    node->next->prev = node->prev;
    sys_dnode_init(node);
}

sys_dnode_t *sys_dlist_get(sys_dlist_t *list)
{
    sys_dnode_t *node = sys_dlist_peek_head(list);
    if (node)
        sys_dlist_remove(node);
    return node;
}

size_t sys_dlist_len(const sys_dlist_t *list)
{
    size_t length = 0;
    for (sys_dnode_t *at = list->head; at != list; at = at->next)
        length++;
    return length;
}

/* One writer and one reader need no lock: each side moves only its own positions. */
static uint32_t distance(const struct ring_buf *ring, uint32_t from, uint32_t to)
{
    return to >= from ? to - from : to + 2 * ring->size - from;
}

static uint32_t advanced(const struct ring_buf *ring, uint32_t position, uint32_t count)
{
    position += count;
    return position >= 2 * ring->size ? position - 2 * ring->size : position;
}

static uint32_t claim(struct ring_buf *ring, struct ring_buf_index *side, uint8_t **data, uint32_t size)
{
    uint32_t offset = side->claimed >= ring->size ? side->claimed - ring->size : side->claimed;
    size = MIN(size, ring->size - offset);
    *data = ring->buffer + offset;
    side->claimed = advanced(ring, side->claimed, size);
    return size;
}

static int finish(struct ring_buf *ring, struct ring_buf_index *side, uint32_t size)
{
    if (size > distance(ring, side->done, side->claimed))
        return -EINVAL;
    compiler_barrier();
    side->claimed = side->done = advanced(ring, side->done, size);
    return 0;
}

void ring_buf_init(struct ring_buf *ring, uint32_t size, uint8_t *data)
{
    *ring = (struct ring_buf)RING_BUF_INIT(data, size);
}

void ring_buf_reset(struct ring_buf *ring) { ring->put = ring->get = (struct ring_buf_index){0}; }
bool ring_buf_is_empty(const struct ring_buf *ring) { return ring->get.claimed == ring->put.done; }
uint32_t ring_buf_capacity_get(const struct ring_buf *ring) { return ring->size; }
int ring_buf_put_finish(struct ring_buf *ring, uint32_t size) { return finish(ring, &ring->put, size); }
int ring_buf_get_finish(struct ring_buf *ring, uint32_t size) { return finish(ring, &ring->get, size); }

uint32_t ring_buf_space_get(const struct ring_buf *ring)
{
    return ring->size - distance(ring, ring->get.done, ring->put.claimed);
}

uint32_t ring_buf_size_get(const struct ring_buf *ring)
{
    return distance(ring, ring->get.claimed, ring->put.done);
}

uint32_t ring_buf_put_claim(struct ring_buf *ring, uint8_t **data, uint32_t size)
{
    uint32_t space = ring_buf_space_get(ring);
    return claim(ring, &ring->put, data, MIN(size, space));
}

uint32_t ring_buf_get_claim(struct ring_buf *ring, uint8_t **data, uint32_t size)
{
    uint32_t stored = ring_buf_size_get(ring);
    return claim(ring, &ring->get, data, MIN(size, stored));
}

static uint32_t copy_in(struct ring_buf *ring, const void *data, uint32_t size)
{
    uint32_t total = 0, part;
    for (uint8_t *to; (part = ring_buf_put_claim(ring, &to, size - total)); total += part)
        memcpy(to, (const uint8_t *)data + total, part);
    return total;
}

static uint32_t copy_out(struct ring_buf *ring, void *data, uint32_t size)
{
    uint32_t total = 0, part;
    for (uint8_t *from; (part = ring_buf_get_claim(ring, &from, size - total)); total += part) {
        if (data)
            memcpy((uint8_t *)data + total, from, part);
    }
    return total;
}

uint32_t ring_buf_put(struct ring_buf *ring, const uint8_t *data, uint32_t size)
{
    size = copy_in(ring, data, size);
    ring_buf_put_finish(ring, size);
    return size;
}

uint32_t ring_buf_get(struct ring_buf *ring, uint8_t *data, uint32_t size)
{
    size = copy_out(ring, data, size);
    ring_buf_get_finish(ring, size);
    return size;
}

uint32_t ring_buf_peek(struct ring_buf *ring, uint8_t *data, uint32_t size)
{
    size = copy_out(ring, data, size);
    ring_buf_get_finish(ring, 0);
    return size;
}

struct item_header {
    uint16_t type;
    uint8_t words, value;
};

void ring_buf_item_init(struct ring_buf *ring, uint32_t words, uint32_t *data)
{
    ring_buf_init(ring, 4 * words, (uint8_t *)data);
}

uint32_t ring_buf_item_space_get(const struct ring_buf *ring) { return ring_buf_space_get(ring) / 4; }

int ring_buf_item_put(struct ring_buf *ring, uint16_t type, uint8_t value, uint32_t *data, uint8_t words)
{
    if (ring_buf_item_space_get(ring) <= words)
        return -EMSGSIZE;
    copy_in(ring, &(struct item_header){type, words, value}, 4);
    return ring_buf_put_finish(ring, 4 + copy_in(ring, data, 4 * words));
}

int ring_buf_item_get(struct ring_buf *ring, uint16_t *type, uint8_t *value, uint32_t *data, uint8_t *words)
{
    struct item_header header;
    if (!ring_buf_peek(ring, (uint8_t *)&header, 4))
        return -EAGAIN;
    bool fits = !data || header.words <= *words;
    *words = header.words;
    if (!fits)
        return -EMSGSIZE;
    *type = header.type;
    *value = header.value;
    copy_out(ring, NULL, 4);
    return ring_buf_get_finish(ring, 4 + copy_out(ring, data, 4 * header.words));
}
