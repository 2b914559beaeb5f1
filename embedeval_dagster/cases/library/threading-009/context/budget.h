#pragma once

#include <stdint.h>

#define BUDGET_MA 500u

int budget_take(uint32_t ma, uint32_t timeout_ms);
void budget_give(uint32_t ma);
void budget_set_limit(uint32_t ma);
