#pragma once

#include <stddef.h>
#include <stdint.h>

#define NOR_PAGE 256u
#define NOR_UNIT 16u
#define SLOT_PAGES 3u

/* Flash offsets. */
#define PRIMARY_SLOT 0u
#define SECONDARY_SLOT (SLOT_PAGES * NOR_PAGE)
#define SCRATCH_PAGE (2u * SLOT_PAGES * NOR_PAGE)
#define STATE_PAGE (SCRATCH_PAGE + NOR_PAGE)

/* Each returns 0. */
int nor_read(uint32_t offset, void *data, size_t size);
int nor_program(uint32_t offset, const void *data, size_t size); /* whole, aligned units */
int nor_erase(uint32_t offset);                                  /* the page that starts there */

void swap_request(void);
void swap_run(void);
