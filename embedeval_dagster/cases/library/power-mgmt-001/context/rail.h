#pragma once

#include <stdbool.h>

int rail_init(void);
int rail_get(void);
void rail_put(void);
void rail_tripped_from_isr(void);

/* Provided. Blocks for an I2C transfer of up to 3 ms, and must not be entered twice at a time.
 * Needs 200 bytes of stack. Returns 0, or a negative errno if the transfer was not acknowledged;
 * the PMIC may have carried the command out all the same. */
int pmic_set_rail(bool on);
