#include <zephyr/kernel.h>

#include "bus.h"

struct subscription {
    bus_listener_t listener;
    void *context;
};

/* A call in progress. It lives on the publisher's stack. */
struct call {
    sys_snode_t node;
    struct subscription to;
    k_tid_t thread;
};

static struct subscription slots[BUS_SLOTS];
static sys_slist_t calls;
static K_MUTEX_DEFINE(lock);
static K_CONDVAR_DEFINE(call_ended);

static bool must_wait(bus_listener_t listener, void *context)
{
    struct call *call;
    bool running = false;

    SYS_SLIST_FOR_EACH_CONTAINER(&calls, call, node) {
        if (call->thread == k_current_get())
            return false;
        running |= call->to.listener == listener && call->to.context == context;
    }
    return running;
}

int bus_subscribe(bus_listener_t listener, void *context)
{
    int result = -ENOMEM;

    k_mutex_lock(&lock, K_FOREVER);
    for (int i = 0; i < BUS_SLOTS && result; i++) {
        if (!slots[i].listener) {
            slots[i] = (struct subscription){listener, context};
            result = 0;
        }
    }
    k_mutex_unlock(&lock);
    return result;
}

int bus_unsubscribe(bus_listener_t listener, void *context)
{
    int result = -ENOENT;

    k_mutex_lock(&lock, K_FOREVER);
    for (int i = 0; i < BUS_SLOTS; i++) {
        if (slots[i].listener == listener && slots[i].context == context) {
            slots[i].listener = NULL;
            result = 0;
        }
    }
    while (must_wait(listener, context))
        k_condvar_wait(&call_ended, &lock, K_FOREVER);
    k_mutex_unlock(&lock);
    return result;
}

void bus_publish(uint32_t event)
{
    k_mutex_lock(&lock, K_FOREVER);
    for (int i = 0; i < BUS_SLOTS; i++) {
        struct call call = {.to = slots[i], .thread = k_current_get()};

        if (!call.to.listener)
            continue;
        sys_slist_append(&calls, &call.node);
        k_mutex_unlock(&lock);
        call.to.listener(event, call.to.context);
        k_mutex_lock(&lock, K_FOREVER);
        sys_slist_find_and_remove(&calls, &call.node);
        k_condvar_broadcast(&call_ended);
    }
    k_mutex_unlock(&lock);
}
