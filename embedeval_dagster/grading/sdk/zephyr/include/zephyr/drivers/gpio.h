#pragma once

#include <zephyr/device.h>
#include <zephyr/dt-bindings/gpio/gpio.h>
#include <zephyr/sys/slist.h>

#define GPIO_DISCONNECTED 0
#define GPIO_INPUT (1U << 16)
#define GPIO_OUTPUT (1U << 17)
#define GPIO_OUTPUT_INIT_LOW (1U << 18)
#define GPIO_OUTPUT_INIT_HIGH (1U << 19)
#define GPIO_OUTPUT_INIT_LOGICAL (1U << 20)
#define GPIO_OUTPUT_LOW (GPIO_OUTPUT | GPIO_OUTPUT_INIT_LOW)
#define GPIO_OUTPUT_HIGH (GPIO_OUTPUT | GPIO_OUTPUT_INIT_HIGH)
#define GPIO_OUTPUT_INACTIVE (GPIO_OUTPUT_LOW | GPIO_OUTPUT_INIT_LOGICAL)
#define GPIO_OUTPUT_ACTIVE (GPIO_OUTPUT_HIGH | GPIO_OUTPUT_INIT_LOGICAL)

#define GPIO_INT_DISABLE (1U << 21)
#define GPIO_INT_ENABLE (1U << 22)
#define GPIO_INT_LEVELS_LOGICAL (1U << 23)
#define GPIO_INT_EDGE (1U << 24)
#define GPIO_INT_LOW_0 (1U << 25)
#define GPIO_INT_HIGH_1 (1U << 26)
#define GPIO_INT_LEVEL_LOW (GPIO_INT_ENABLE | GPIO_INT_LOW_0)
#define GPIO_INT_LEVEL_HIGH (GPIO_INT_ENABLE | GPIO_INT_HIGH_1)
#define GPIO_INT_LEVEL_INACTIVE (GPIO_INT_LEVEL_LOW | GPIO_INT_LEVELS_LOGICAL)
#define GPIO_INT_LEVEL_ACTIVE (GPIO_INT_LEVEL_HIGH | GPIO_INT_LEVELS_LOGICAL)
#define GPIO_INT_EDGE_FALLING (GPIO_INT_LEVEL_LOW | GPIO_INT_EDGE)
#define GPIO_INT_EDGE_RISING (GPIO_INT_LEVEL_HIGH | GPIO_INT_EDGE)
#define GPIO_INT_EDGE_BOTH (GPIO_INT_EDGE_FALLING | GPIO_INT_EDGE_RISING)
#define GPIO_INT_EDGE_TO_INACTIVE (GPIO_INT_LEVEL_INACTIVE | GPIO_INT_EDGE)
#define GPIO_INT_EDGE_TO_ACTIVE (GPIO_INT_LEVEL_ACTIVE | GPIO_INT_EDGE)

typedef uint8_t gpio_pin_t;
typedef uint16_t gpio_dt_flags_t;
typedef uint32_t gpio_flags_t;
typedef uint32_t gpio_port_pins_t;
typedef uint32_t gpio_port_value_t;

struct gpio_dt_spec {
    const struct device *port;
    gpio_pin_t pin;
    gpio_dt_flags_t dt_flags;
};

#define GPIO_DT_SPEC_GET_BY_IDX(node, prop, idx) { \
    .port = DEVICE_DT_GET(DT_GPIO_CTLR_BY_IDX(node, prop, idx)), \
    .pin = DT_GPIO_PIN_BY_IDX(node, prop, idx), .dt_flags = DT_GPIO_FLAGS_BY_IDX(node, prop, idx)}
#define GPIO_DT_SPEC_GET(node, prop) GPIO_DT_SPEC_GET_BY_IDX(node, prop, 0)
#define GPIO_DT_SPEC_GET_OR(node, prop, ...) \
    COND_CODE_1(DT_NODE_HAS_PROP(node, prop), (GPIO_DT_SPEC_GET(node, prop)), (__VA_ARGS__))
#define GPIO_DT_SPEC_INST_GET(inst, prop) GPIO_DT_SPEC_GET(DT_DRV_INST(inst), prop)
#define GPIO_DT_SPEC_INST_GET_OR(inst, ...) GPIO_DT_SPEC_GET_OR(DT_DRV_INST(inst), __VA_ARGS__)

struct gpio_callback;
typedef void (*gpio_callback_handler_t)(const struct device *port, struct gpio_callback *cb, gpio_port_pins_t pins);

struct gpio_callback {
    sys_snode_t node;
    gpio_callback_handler_t handler;
    gpio_port_pins_t pin_mask;
};

int gpio_pin_configure(const struct device *port, gpio_pin_t pin, gpio_flags_t flags);
int gpio_pin_interrupt_configure(const struct device *port, gpio_pin_t pin, gpio_flags_t flags);
int gpio_pin_get(const struct device *port, gpio_pin_t pin);
int gpio_pin_get_raw(const struct device *port, gpio_pin_t pin);
int gpio_pin_set(const struct device *port, gpio_pin_t pin, int value);
int gpio_pin_set_raw(const struct device *port, gpio_pin_t pin, int value);
int gpio_pin_toggle(const struct device *port, gpio_pin_t pin);
int gpio_add_callback(const struct device *port, struct gpio_callback *callback);
int gpio_remove_callback(const struct device *port, struct gpio_callback *callback);

static inline void gpio_init_callback(struct gpio_callback *callback, gpio_callback_handler_t handler, gpio_port_pins_t pin_mask)
{
    callback->handler = handler;
    callback->pin_mask = pin_mask;
}

static inline bool gpio_is_ready_dt(const struct gpio_dt_spec *s) { return device_is_ready(s->port); }
static inline int gpio_pin_configure_dt(const struct gpio_dt_spec *s, gpio_flags_t flags) { return gpio_pin_configure(s->port, s->pin, s->dt_flags | flags); }
static inline int gpio_pin_interrupt_configure_dt(const struct gpio_dt_spec *s, gpio_flags_t flags) { return gpio_pin_interrupt_configure(s->port, s->pin, flags); }
static inline int gpio_pin_get_dt(const struct gpio_dt_spec *s) { return gpio_pin_get(s->port, s->pin); }
static inline int gpio_pin_set_dt(const struct gpio_dt_spec *s, int value) { return gpio_pin_set(s->port, s->pin, value); }
static inline int gpio_pin_toggle_dt(const struct gpio_dt_spec *s) { return gpio_pin_toggle(s->port, s->pin); }
static inline int gpio_add_callback_dt(const struct gpio_dt_spec *s, struct gpio_callback *callback) { return gpio_add_callback(s->port, callback); }
static inline int gpio_remove_callback_dt(const struct gpio_dt_spec *s, struct gpio_callback *callback) { return gpio_remove_callback(s->port, callback); }
