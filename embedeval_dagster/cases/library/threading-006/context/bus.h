#pragma once

#include <stdint.h>

#define BUS_SLOTS 4

typedef void (*bus_listener_t)(uint32_t event, void *context);

int bus_subscribe(bus_listener_t listener, void *context);
int bus_unsubscribe(bus_listener_t listener, void *context);
void bus_publish(uint32_t event);
