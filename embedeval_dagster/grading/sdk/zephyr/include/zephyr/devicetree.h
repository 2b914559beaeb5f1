#pragma once

/* A node is a token, DT_N_<label>, and each fact about it is a macro that starts with that token.
 * A phandle entry is a list: the controller's node, then its cells.
 */
#define Z_DT_CAT_(a, b) a##b
#define Z_DT_CAT(a, b) Z_DT_CAT_(a, b)
#define Z_DT_CAT4_(a, b, c, d) a##b##c##d
#define Z_DT_CAT4(a, b, c, d) Z_DT_CAT4_(a, b, c, d)
#define Z_DT_PICK0_(a, ...) a
#define Z_DT_PICK1_(a, b, ...) b
#define Z_DT_PICK2_(a, b, c, ...) c
#define Z_DT_PICK3_(a, b, c, d, ...) d
#define Z_DT_PICK(n, ...) Z_DT_PICK##n##_(__VA_ARGS__)
#define Z_DT_ONE_1 ~, ~
#define Z_DT_IF(flag, yes, no) Z_DT_PICK(2, Z_DT_CAT(Z_DT_ONE_, flag), yes, no, ~)
#define Z_DT_CELL(node, prop, idx, n) Z_DT_PICK(n, DT_PROP_BY_IDX(node, prop, idx))
#define Z_DT_INDEX(node, prop, name) Z_DT_CAT4(node, _P_, prop, Z_DT_CAT(_NAME_, name))

#define DT_INVALID_NODE _
#define DT_NODELABEL(label) Z_DT_CAT(DT_N_, label)
#define DT_ALIAS(alias) Z_DT_CAT(DT_N_ALIAS_, alias)
#define DT_CHOSEN(prop) Z_DT_CAT(DT_CHOSEN_, prop)
#define DT_PATH(name, ...) Z_DT_CAT(DT_N_, name)
#define DT_INST(inst, compat) Z_DT_CAT4(DT_N_INST_, inst, _, compat)
#define DT_DRV_INST(inst) DT_INST(inst, DT_DRV_COMPAT)
#define DT_PARENT(node) Z_DT_CAT(node, _PARENT)
#define DT_BUS(node) DT_PARENT(node)
#define DT_REG_ADDR(node) Z_DT_CAT(node, _REG)
#define DT_NODE_FULL_NAME(node) Z_DT_CAT(node, _FULL_NAME)
#define DT_NODE_EXISTS(node) Z_DT_IF(Z_DT_CAT(node, _EXISTS), 1, 0)
#define DT_NODE_HAS_STATUS_OKAY(node) DT_NODE_EXISTS(node)
#define DT_NODE_HAS_STATUS(node, status) Z_DT_IF(Z_DT_STATUS_##status, DT_NODE_EXISTS(node), 0)
#define Z_DT_STATUS_okay 1
#define DT_HAS_ALIAS(alias) DT_NODE_EXISTS(DT_ALIAS(alias))
#define DT_HAS_CHOSEN(prop) DT_NODE_EXISTS(DT_CHOSEN(prop))
#define DT_NODE_HAS_PROP(node, prop) Z_DT_IF(Z_DT_CAT4(node, _P_, prop, _EXISTS), 1, 0)
#define DT_PROP(node, prop) Z_DT_CAT4(node, _P_, prop, )
#define DT_PROP_OR(node, prop, other) Z_DT_IF(DT_NODE_HAS_PROP(node, prop), DT_PROP(node, prop), other)
#define DT_PROP_LEN(node, prop) Z_DT_CAT4(node, _P_, prop, _LEN)
#define DT_PROP_BY_IDX(node, prop, idx) Z_DT_CAT4(node, _P_, prop, Z_DT_CAT(_IDX_, idx))
#define DT_PHANDLE_BY_IDX(node, prop, idx) Z_DT_CELL(node, prop, idx, 0)
#define DT_PHANDLE(node, prop) DT_PHANDLE_BY_IDX(node, prop, 0)
#define DT_HAS_COMPAT_STATUS_OKAY(compat) DT_NODE_EXISTS(DT_INST(0, compat))

#define DT_GPIO_CTLR_BY_IDX(node, prop, idx) Z_DT_CELL(node, prop, idx, 0)
#define DT_GPIO_PIN_BY_IDX(node, prop, idx) Z_DT_CELL(node, prop, idx, 1)
#define DT_GPIO_FLAGS_BY_IDX(node, prop, idx) Z_DT_CELL(node, prop, idx, 2)
#define DT_GPIO_CTLR(node, prop) DT_GPIO_CTLR_BY_IDX(node, prop, 0)
#define DT_GPIO_PIN(node, prop) DT_GPIO_PIN_BY_IDX(node, prop, 0)
#define DT_GPIO_FLAGS(node, prop) DT_GPIO_FLAGS_BY_IDX(node, prop, 0)

#define DT_INST_BUS(inst) DT_BUS(DT_DRV_INST(inst))
#define DT_INST_REG_ADDR(inst) DT_REG_ADDR(DT_DRV_INST(inst))
#define DT_INST_PROP(inst, prop) DT_PROP(DT_DRV_INST(inst), prop)
#define DT_INST_PROP_OR(inst, prop, other) DT_PROP_OR(DT_DRV_INST(inst), prop, other)
#define DT_INST_NODE_HAS_PROP(inst, prop) DT_NODE_HAS_PROP(DT_DRV_INST(inst), prop)
#define DT_INST_FOREACH_STATUS_OKAY(fn) Z_DT_CAT(DT_FOREACH_OKAY_INST_, DT_DRV_COMPAT)(fn)

/* The controllers that every case's board has. */
#define Z_BOARD_DEVICES(each) \
    each(gpio0) each(gpio1) each(expander0) each(uart1) each(i2c0) each(spi1) each(adc0) \
    each(pwm0) each(dma0) each(wdt0)
#define DT_N_gpio0_EXISTS 1
#define DT_N_gpio1_EXISTS 1
#define DT_N_expander0_EXISTS 1
#define DT_N_uart1_EXISTS 1
#define DT_N_i2c0_EXISTS 1
#define DT_N_spi1_EXISTS 1
#define DT_N_adc0_EXISTS 1
#define DT_N_pwm0_EXISTS 1
#define DT_N_dma0_EXISTS 1
#define DT_N_wdt0_EXISTS 1
#define DT_N_ALIAS_watchdog0 DT_N_wdt0

#if __has_include("board_nodes.h")
#include "board_nodes.h"
#endif
