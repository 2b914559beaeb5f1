#pragma once

#include <zephyr/sys/util.h>

struct _dnode {
    union {
        struct _dnode *head, *next;
    };
    union {
        struct _dnode *tail, *prev;
    };
};
typedef struct _dnode sys_dlist_t, sys_dnode_t;

#define SYS_DLIST_STATIC_INIT(list) {{(list)}, {(list)}}

void sys_dlist_init(sys_dlist_t *list);
void sys_dnode_init(sys_dnode_t *node);
bool sys_dnode_is_linked(const sys_dnode_t *node);
bool sys_dlist_is_empty(const sys_dlist_t *list);
bool sys_dlist_is_head(const sys_dlist_t *list, const sys_dnode_t *node);
bool sys_dlist_is_tail(const sys_dlist_t *list, const sys_dnode_t *node);
bool sys_dlist_has_multiple_nodes(const sys_dlist_t *list);
sys_dnode_t *sys_dlist_peek_head(const sys_dlist_t *list);
sys_dnode_t *sys_dlist_peek_tail(const sys_dlist_t *list);
sys_dnode_t *sys_dlist_peek_next(const sys_dlist_t *list, const sys_dnode_t *node);
sys_dnode_t *sys_dlist_peek_prev(const sys_dlist_t *list, const sys_dnode_t *node);
void sys_dlist_append(sys_dlist_t *list, sys_dnode_t *node);
void sys_dlist_prepend(sys_dlist_t *list, sys_dnode_t *node);
void sys_dlist_insert(sys_dnode_t *successor, sys_dnode_t *node);
void sys_dlist_remove(sys_dnode_t *node);
sys_dnode_t *sys_dlist_get(sys_dlist_t *list);
size_t sys_dlist_len(const sys_dlist_t *list);

#define SYS_DLIST_CONTAINER(node, item, field)                                                     \
    ((node) ? CONTAINER_OF(node, __typeof__(*(item)), field) : NULL)
#define SYS_DLIST_PEEK_HEAD_CONTAINER(list, item, field)                                           \
    SYS_DLIST_CONTAINER(sys_dlist_peek_head(list), item, field)
#define SYS_DLIST_PEEK_NEXT_CONTAINER(list, item, field)                                           \
    ((item) ? SYS_DLIST_CONTAINER(sys_dlist_peek_next(list, &(item)->field), item, field) : NULL)
#define SYS_DLIST_FOR_EACH_NODE(list, node)                                                        \
    for (node = sys_dlist_peek_head(list); node; node = sys_dlist_peek_next(list, node))
#define SYS_DLIST_FOR_EACH_NODE_SAFE(list, node, ahead)                                            \
    for (node = sys_dlist_peek_head(list); (ahead = sys_dlist_peek_next(list, node)), node; node = ahead)
#define SYS_DLIST_FOR_EACH_CONTAINER(list, item, field)                                            \
    for (item = SYS_DLIST_PEEK_HEAD_CONTAINER(list, item, field); item;                            \
         item = SYS_DLIST_PEEK_NEXT_CONTAINER(list, item, field))
#define SYS_DLIST_FOR_EACH_CONTAINER_SAFE(list, item, ahead, field)                                \
    for (item = SYS_DLIST_PEEK_HEAD_CONTAINER(list, item, field);                                  \
         (ahead = SYS_DLIST_PEEK_NEXT_CONTAINER(list, item, field)), item; item = ahead)
