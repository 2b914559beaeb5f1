#pragma once

#include <zephyr/devicetree.h>
#include <zephyr/init.h>
#include <zephyr/kernel.h>

struct device;

struct device_state {
    uint8_t init_res;
    bool initialized;
};

struct device_ops {
    int (*init)(const struct device *dev);
};

struct device {
    const char *name;
    const void *config;
    const void *api;
    struct device_state *state;
    void *data;
    struct device_ops ops;
};

bool device_is_ready(const struct device *dev);
int device_init(const struct device *dev);
const struct device *device_get_binding(const char *name);

#define DEVICE_NAME_GET(id) Z_DT_CAT(__device_, id)
#define DEVICE_GET(id) (&DEVICE_NAME_GET(id))
#define DEVICE_DECLARE(id) extern const struct device DEVICE_NAME_GET(id)
#define DEVICE_DT_NAME(node) DT_NODE_FULL_NAME(node)
#define DEVICE_DT_GET(node) DEVICE_GET(node)
#define DEVICE_DT_INST_GET(inst) DEVICE_DT_GET(DT_DRV_INST(inst))
#define DEVICE_DT_GET_OR_NULL(node) Z_DT_IF(DT_NODE_EXISTS(node), DEVICE_DT_GET(node), NULL)
#define DEVICE_DT_GET_ANY(compat) DEVICE_DT_GET_OR_NULL(DT_INST(0, compat))
#define DEVICE_DT_GET_ONE(compat) DEVICE_DT_GET(DT_INST(0, compat))
#define DEVICE_API(class, name) const struct class##_driver_api name

/* The scenario starts such a device, so that it can first arrange what the driver will find. */
#define DEVICE_DEFINE(id, text, init_fn, pm, data_ptr, config_ptr, level, prio, api_ptr) \
    _Static_assert((prio) >= 0, "the priority must be a number"); \
    static struct device_state Z_DT_CAT(__devstate_, id); \
    const struct device DEVICE_NAME_GET(id) = { \
        text, config_ptr, api_ptr, &Z_DT_CAT(__devstate_, id), data_ptr, {init_fn}}
#define DEVICE_DT_DEFINE(node, ...) DEVICE_DEFINE(node, DEVICE_DT_NAME(node), __VA_ARGS__);
#define DEVICE_DT_INST_DEFINE(inst, ...) DEVICE_DT_DEFINE(DT_DRV_INST(inst), __VA_ARGS__)

/* A device whose driver is a model, which knows it by its label. */
#define Z_BOARD_DEVICE_DECLARE(label) DEVICE_DECLARE(DT_N_##label);
#define Z_BOARD_DEVICE(label) const struct device DEVICE_NAME_GET(DT_N_##label) = {#label};
Z_BOARD_DEVICES(Z_BOARD_DEVICE_DECLARE)
