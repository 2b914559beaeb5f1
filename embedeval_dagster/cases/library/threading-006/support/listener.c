#include <stdint.h>

void scenario_heard(uint32_t event, void *context);

__attribute__((section(".keep"))) void scenario_listener(uint32_t event, void *context)
{
    scenario_heard(event, context);
}
