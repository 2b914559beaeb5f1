#pragma once

#include <stdbool.h>
#include <stdint.h>

#define EVENT_CAPACITY 8

struct event {
    uint32_t tick;
    uint32_t code;
};

int event_init(void);
bool event_post(uint32_t code);
bool event_get(struct event *event, uint32_t timeout_ms);
uint32_t event_take_dropped(void);
