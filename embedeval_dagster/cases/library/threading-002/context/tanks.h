#pragma once

#include <stdint.h>

#define TANK_COUNT 6u
#define TANK_CAPACITY_ML 5000u

int tanks_init(const uint32_t levels_ml[TANK_COUNT]);
int tank_transfer(unsigned from, unsigned to, uint32_t ml);
uint32_t tank_level(unsigned tank);

/* Provided. Blocks until the liquid has been moved. Returns 0 or a negative errno. */
int pump_run(unsigned from, unsigned to, uint32_t ml);
