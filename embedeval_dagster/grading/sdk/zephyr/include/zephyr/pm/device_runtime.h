#pragma once

#include <zephyr/device.h>

int pm_device_runtime_enable(const struct device *dev);
int pm_device_runtime_disable(const struct device *dev);
bool pm_device_runtime_is_enabled(const struct device *dev);
int pm_device_runtime_get(const struct device *dev);
int pm_device_runtime_put(const struct device *dev);
int pm_device_runtime_put_async(const struct device *dev, k_timeout_t delay);
int pm_device_runtime_usage(const struct device *dev);
