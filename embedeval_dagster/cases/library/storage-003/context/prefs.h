#pragma once

#include <stddef.h>

#define PREFS_KEYS 6
#define PREFS_MAX 32

int prefs_init(void);
int prefs_get(unsigned int key, void *value);
int prefs_set(unsigned int key, const void *value, size_t length);
int prefs_delete(unsigned int key);
