#include <errno.h>
#include <stdlib.h>
#include <zephyr/drivers/pwm.h>
#include <zephyr/kernel.h>

#include "tec.h"

static const struct pwm_dt_spec heat = PWM_DT_SPEC_GET_BY_NAME(DT_NODELABEL(tec), heat);
static const struct pwm_dt_spec cool = PWM_DT_SPEC_GET_BY_NAME(DT_NODELABEL(tec), cool);
static K_MUTEX_DEFINE(lock);
/* The input that may still be pulsing. */
static const struct pwm_dt_spec *live;

int tec_init(void)
{
    if (!pwm_is_ready_dt(&heat))
        return -ENODEV;

    int err = pwm_set_pulse_dt(&heat, 0);
    return err ? err : pwm_set_pulse_dt(&cool, 0);
}

static int apply(int permille)
{
    const struct pwm_dt_spec *side = permille > 0 ? &heat : &cool;

    if (permille == 0) {
        int err = live ? pwm_set_pulse_dt(live, 0) : 0;

        if (!err)
            live = NULL;
        return err;
    }
    if (live && live != side) {
        int err = pwm_set_pulse_dt(live, 0);

        if (err)
            return err;
        k_msleep(12);
    }
    live = side;
    return pwm_set_pulse_dt(side, side->period / 1000 * abs(permille));
}

int tec_set(int permille)
{
    if (permille < -1000 || permille > 1000)
        return -EINVAL;

    k_mutex_lock(&lock, K_FOREVER);
    int err = apply(permille);
    k_mutex_unlock(&lock);
    return err;
}
