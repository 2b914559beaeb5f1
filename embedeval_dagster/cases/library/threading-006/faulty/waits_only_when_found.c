#include <zephyr/kernel.h>

#include "bus.h"

struct subscription {
    bus_listener_t listener;
    void *context;
};

struct call {
    sys_snode_t node;
    struct subscription to;
    k_tid_t thread;
};

static struct subscription slots[BUS_SLOTS];
static sys_slist_t calls, waits;
static K_MUTEX_DEFINE(lock);
static K_CONDVAR_DEFINE(call_ended);

static bool is_to(const struct call *call, struct subscription to)
{
    return call->to.listener == to.listener && call->to.context == to.context;
}

static bool is_running(struct subscription to)
{
    struct call *call;

    SYS_SLIST_FOR_EACH_CONTAINER(&calls, call, node) {
        if (is_to(call, to))
            return true;
    }
    return false;
}

static bool needs_this_thread(struct subscription to)
{
    struct call *call, *wait;

    SYS_SLIST_FOR_EACH_CONTAINER(&calls, call, node) {
        if (!is_to(call, to))
            continue;
        if (call->thread == k_current_get())
            return true;
        SYS_SLIST_FOR_EACH_CONTAINER(&waits, wait, node) {
            if (wait->thread == call->thread && needs_this_thread(wait->to))
                return true;
        }
    }
    return false;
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
    struct call wait = {.to = {listener, context}, .thread = k_current_get()};
    int result = -ENOENT;

    k_mutex_lock(&lock, K_FOREVER);
    for (int i = 0; i < BUS_SLOTS; i++) {
        if (slots[i].listener == listener && slots[i].context == context) {
            slots[i].listener = NULL;
            result = 0;
        }
    }
    if (needs_this_thread(wait.to)) {
        result = -EDEADLK;
    } else {
        sys_slist_append(&waits, &wait.node);
        while (!result && is_running(wait.to))
            k_condvar_wait(&call_ended, &lock, K_FOREVER);
        sys_slist_find_and_remove(&waits, &wait.node);
    }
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
