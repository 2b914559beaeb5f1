#include <cmsis_core.h>

uint32_t SystemCoreClock = 64000000;
