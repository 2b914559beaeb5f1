#include <errno.h>
#include <zephyr/drivers/pwm.h>
#include <zephyr/kernel.h>

#include "tec.h"

static const struct pwm_dt_spec inputs[] = {
    PWM_DT_SPEC_GET_BY_IDX(DT_NODELABEL(tec), 0),
    PWM_DT_SPEC_GET_BY_IDX(DT_NODELABEL(tec), 1),
};
static K_SEM_DEFINE(turn, 1, 1);

int tec_init(void)
{
    return device_is_ready(inputs[0].dev) ? 0 : -ENODEV;
}

static int drive(const struct pwm_dt_spec *input, uint64_t permille)
{
    return pwm_set(input->dev, input->channel, input->period, input->period * permille / 1000,
                   PWM_POLARITY_NORMAL);
}

int tec_set(int permille)
{
    if (!IN_RANGE(permille, -1000, 1000))
        return -EINVAL;

    k_sem_take(&turn, K_FOREVER);
    int err = drive(&inputs[permille >= 0], 0);
    if (!err) {
        k_sleep(K_MSEC(13));
        err = drive(&inputs[permille < 0], permille < 0 ? -permille : permille);
    }
    k_sem_give(&turn);
    return err;
}
