#pragma once

#include <zephyr/device.h>

enum pm_device_state { PM_DEVICE_STATE_ACTIVE, PM_DEVICE_STATE_SUSPENDED, PM_DEVICE_STATE_SUSPENDING, PM_DEVICE_STATE_OFF };
enum pm_device_action { PM_DEVICE_ACTION_SUSPEND, PM_DEVICE_ACTION_RESUME, PM_DEVICE_ACTION_TURN_OFF, PM_DEVICE_ACTION_TURN_ON };

typedef int (*pm_device_action_cb_t)(const struct device *dev, enum pm_device_action action);

int pm_device_state_get(const struct device *dev, enum pm_device_state *state);
int pm_device_action_run(const struct device *dev, enum pm_device_action action);
