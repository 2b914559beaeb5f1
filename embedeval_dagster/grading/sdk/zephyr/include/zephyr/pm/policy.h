#pragma once

#include <zephyr/pm/state.h>

#define PM_ALL_SUBSTATES 0xFF

void pm_policy_state_lock_get(enum pm_state state, uint8_t substate_id);
void pm_policy_state_lock_put(enum pm_state state, uint8_t substate_id);
bool pm_policy_state_lock_is_active(enum pm_state state, uint8_t substate_id);
