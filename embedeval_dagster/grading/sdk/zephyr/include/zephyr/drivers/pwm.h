#pragma once

#include <zephyr/device.h>
#include <zephyr/dt-bindings/pwm/pwm.h>
#include <zephyr/sys/math_extras.h>

typedef uint16_t pwm_flags_t;

struct pwm_dt_spec {
    const struct device *dev;
    uint32_t channel;
    uint32_t period;
    pwm_flags_t flags;
};

#define DT_PWMS_CTLR_BY_IDX(node, idx) Z_DT_CELL(node, pwms, idx, 0)
#define DT_PWMS_CHANNEL_BY_IDX(node, idx) Z_DT_CELL(node, pwms, idx, 1)
#define DT_PWMS_PERIOD_BY_IDX(node, idx) Z_DT_CELL(node, pwms, idx, 2)
#define DT_PWMS_FLAGS_BY_IDX(node, idx) Z_DT_CELL(node, pwms, idx, 3)
#define DT_PWMS_PERIOD_BY_NAME(node, name) DT_PWMS_PERIOD_BY_IDX(node, Z_DT_INDEX(node, pwms, name))
#define DT_PWMS_PERIOD(node) DT_PWMS_PERIOD_BY_IDX(node, 0)
#define PWM_DT_SPEC_GET_BY_IDX(node, idx) {DEVICE_DT_GET(DT_PWMS_CTLR_BY_IDX(node, idx)), \
    DT_PWMS_CHANNEL_BY_IDX(node, idx), DT_PWMS_PERIOD_BY_IDX(node, idx), DT_PWMS_FLAGS_BY_IDX(node, idx)}
#define PWM_DT_SPEC_GET_BY_NAME(node, name) PWM_DT_SPEC_GET_BY_IDX(node, Z_DT_INDEX(node, pwms, name))
#define PWM_DT_SPEC_GET(node) PWM_DT_SPEC_GET_BY_IDX(node, 0)

int pwm_set(const struct device *dev, uint32_t channel, uint32_t period, uint32_t pulse, pwm_flags_t flags);
int pwm_set_cycles(const struct device *dev, uint32_t channel, uint32_t period, uint32_t pulse, pwm_flags_t flags);
int pwm_get_cycles_per_sec(const struct device *dev, uint32_t channel, uint64_t *cycles);

static inline bool pwm_is_ready_dt(const struct pwm_dt_spec *s) { return device_is_ready(s->dev); }
static inline int pwm_set_dt(const struct pwm_dt_spec *s, uint32_t period, uint32_t pulse) { return pwm_set(s->dev, s->channel, period, pulse, s->flags); }
static inline int pwm_set_pulse_dt(const struct pwm_dt_spec *s, uint32_t pulse) { return pwm_set_dt(s, s->period, pulse); }
