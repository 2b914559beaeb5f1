#pragma once

#include <cmsis_core.h>

void events_post(uint32_t events);
uint32_t events_wait(uint32_t wanted);
