#include <zephyr/dfu/mcuboot.h>
#include <zephyr/kernel.h>
#include <zephyr/sys/reboot.h>

#include "trial.h"

#define ALL BIT_MASK(TRIAL_SUBSYSTEMS)

static unsigned int health;
static bool on_trial;

static void roll_back(struct k_timer *timer)
{
    if (on_trial)
        sys_reboot(SYS_REBOOT_COLD);
}
static K_TIMER_DEFINE(deadline, roll_back, NULL);

static void confirm(struct k_work *work)
{
    if (health != ALL)
        return;
    if (boot_write_img_confirmed() != 0) {
        k_work_schedule(k_work_delayable_from_work(work), K_MSEC(100));
        return;
    }
    on_trial = false;
}
static K_WORK_DELAYABLE_DEFINE(settled, confirm);

void trial_start(void)
{
    if (boot_is_img_confirmed())
        return;
    unsigned int key = irq_lock();
    on_trial = true;
    k_timer_start(&deadline, K_SECONDS(10), K_NO_WAIT);
    k_work_reschedule(&settled, K_SECONDS(2));
    irq_unlock(key);
}

static void lapsed(struct k_timer *timer);
static K_TIMER_DEFINE(sensor, lapsed, NULL);
static K_TIMER_DEFINE(radio, lapsed, NULL);
static K_TIMER_DEFINE(storage, lapsed, NULL);
static struct k_timer *const lifetimes[] = {&sensor, &radio, &storage};

static void lapsed(struct k_timer *timer)
{
    for (int i = 0; i < TRIAL_SUBSYSTEMS; i++)
        if (timer == lifetimes[i])
            trial_report(i, false);
}

void trial_report(enum trial_subsystem subsystem, bool healthy)
{
    unsigned int key = irq_lock(), before = health;

    if (healthy)
        k_timer_start(lifetimes[subsystem], K_SECONDS(1), K_NO_WAIT);
    WRITE_BIT(health, subsystem, healthy);
    if (on_trial && health != before)
        k_work_reschedule(&settled, K_SECONDS(2));
    irq_unlock(key);
}
