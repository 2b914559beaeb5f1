#pragma once

#include <stdint.h>

#define LEASE_FOREVER UINT32_MAX

void lease_start(uint32_t seconds);
uint32_t lease_remaining_s(void);

/* Provided. */
void lease_on_renew(void);
void lease_on_expired(void);
