#pragma once

#include <zephyr/sys/util.h>

typedef struct _snode {
    struct _snode *next;
} sys_snode_t;

typedef struct _slist {
    sys_snode_t *head, *tail;
} sys_slist_t;

#define SYS_SLIST_STATIC_INIT(list) {NULL, NULL}

static inline void sys_slist_init(sys_slist_t *list) { list->head = list->tail = NULL; }
static inline bool sys_slist_is_empty(const sys_slist_t *list) { return !list->head; }
static inline sys_snode_t *sys_slist_peek_head(const sys_slist_t *list) { return list->head; }
static inline sys_snode_t *sys_slist_peek_tail(const sys_slist_t *list) { return list->tail; }
static inline sys_snode_t *sys_slist_peek_next(const sys_snode_t *node) { return node ? node->next : NULL; }
#define sys_slist_peek_next_no_check sys_slist_peek_next
#define sys_slist_get_not_empty sys_slist_get

void sys_slist_prepend(sys_slist_t *list, sys_snode_t *node);
void sys_slist_append(sys_slist_t *list, sys_snode_t *node);
void sys_slist_append_list(sys_slist_t *list, void *head, void *tail);
void sys_slist_merge_slist(sys_slist_t *list, sys_slist_t *other);
void sys_slist_insert(sys_slist_t *list, sys_snode_t *previous, sys_snode_t *node);
void sys_slist_remove(sys_slist_t *list, sys_snode_t *previous, sys_snode_t *node);
sys_snode_t *sys_slist_get(sys_slist_t *list);
bool sys_slist_find(const sys_slist_t *list, const sys_snode_t *node, sys_snode_t **previous);
bool sys_slist_find_and_remove(sys_slist_t *list, sys_snode_t *node);
size_t sys_slist_len(const sys_slist_t *list);

#define SYS_SLIST_CONTAINER(node, item, field)                                                     \
    ((node) ? CONTAINER_OF(node, __typeof__(*(item)), field) : NULL)
#define SYS_SLIST_PEEK_HEAD_CONTAINER(list, item, field) SYS_SLIST_CONTAINER((list)->head, item, field)
#define SYS_SLIST_PEEK_TAIL_CONTAINER(list, item, field) SYS_SLIST_CONTAINER((list)->tail, item, field)
#define SYS_SLIST_PEEK_NEXT_CONTAINER(item, field)                                                 \
    ((item) ? SYS_SLIST_CONTAINER((item)->field.next, item, field) : NULL)
#define SYS_SLIST_FOR_EACH_NODE(list, node) for (node = (list)->head; node; node = (node)->next)
#define SYS_SLIST_FOR_EACH_NODE_SAFE(list, node, ahead)                                            \
    for (node = (list)->head; (ahead = sys_slist_peek_next(node)), node; node = ahead)
#define SYS_SLIST_FOR_EACH_CONTAINER(list, item, field)                                            \
    for (item = SYS_SLIST_PEEK_HEAD_CONTAINER(list, item, field); item;                            \
         item = SYS_SLIST_PEEK_NEXT_CONTAINER(item, field))
#define SYS_SLIST_FOR_EACH_CONTAINER_SAFE(list, item, ahead, field)                                \
    for (item = SYS_SLIST_PEEK_HEAD_CONTAINER(list, item, field);                                  \
         (ahead = SYS_SLIST_PEEK_NEXT_CONTAINER(item, field)), item; item = ahead)
