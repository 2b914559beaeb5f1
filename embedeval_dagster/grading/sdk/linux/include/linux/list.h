#include <linux/kernel.h>
#ifndef __LINUX_LIST
#define __LINUX_LIST

struct list_head { struct list_head *next, *prev; };
#define LIST_HEAD_INIT(name) {&(name), &(name)}
#define LIST_HEAD(name) struct list_head name = LIST_HEAD_INIT(name)
static inline void INIT_LIST_HEAD(struct list_head *head) { head->next = head->prev = head; }
static inline bool list_empty(const struct list_head *head) { return READ_ONCE(head->next) == head; }

static inline void list_add(struct list_head *item, struct list_head *after)
{
    item->next = after->next;
    item->prev = after;
    after->next->prev = item;
    after->next = item;
}

static inline void list_del_init(struct list_head *item)
{
    item->prev->next = item->next;
    item->next->prev = item->prev;
    INIT_LIST_HEAD(item);
}

#define list_del list_del_init
#define list_add_tail(item, head) list_add(item, (head)->prev)
#define list_entry container_of
#define list_first_entry(head, type, member) list_entry((head)->next, type, member)
#define list_last_entry(head, type, member) list_entry((head)->prev, type, member)
#define list_first_entry_or_null(head, type, member) (list_empty(head) ? NULL : list_first_entry(head, type, member))
#define list_is_first(item, head) ((item)->prev == (head))
#define list_is_last(item, head) ((item)->next == (head))
#define list_move_tail(item, head) ({ struct list_head *__item = (item); list_del(__item); list_add_tail(__item, head); })
#define list_is_singular(head) (!list_empty(head) && (head)->next == (head)->prev)
#define list_for_each(at, head) for (at = (head)->next; at != (head); at = at->next)
#define list_next_entry(at, member) list_entry((at)->member.next, typeof(*(at)), member)
#define list_for_each_entry(at, head, member)                                                      \
    for (at = list_first_entry(head, typeof(*at), member); &at->member != (head);                  \
         at = list_next_entry(at, member))
#define list_for_each_entry_safe(at, then, head, member)                                           \
    for (at = list_first_entry(head, typeof(*at), member);                                         \
         &at->member != (head) && (then = list_next_entry(at, member), 1); at = then)

#endif
