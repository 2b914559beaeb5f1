#include <stdint.h>

void scenario_tapped(int tap, int sample, void *context);

#define TAP(n)                                                                                     \
    __attribute__((section(".keep"))) void scenario_tap_##n(int16_t sample, void *context)         \
    {                                                                                              \
        scenario_tapped(n, sample, context);                                                       \
    }

TAP(1)
TAP(2)
TAP(3)
