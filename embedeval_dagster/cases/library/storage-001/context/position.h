#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The two pages are at offsets 0 and NOR_PAGE. */
#define NOR_PAGE 128u
#define NOR_UNIT 8u

int nor_read(uint32_t offset, void *data, size_t size);          /* always returns 0 */
int nor_program(uint32_t offset, const void *data, size_t size); /* whole, aligned units */
int nor_erase(uint32_t offset);                                  /* the page that starts there */

#define VALVES 3u

void position_init(void);
bool position_load(unsigned valve, int32_t *position);
int position_store(unsigned valve, int32_t position);
int position_tidy(void);
