#pragma once

#include <stdint.h>

#define PREFS_COUNT 4

struct prefs {
    uint32_t value[PREFS_COUNT];
};

void prefs_set(unsigned int index, uint32_t value);
int prefs_flush(void);

/* Provided. */
int prefs_store_write(const struct prefs *prefs);
