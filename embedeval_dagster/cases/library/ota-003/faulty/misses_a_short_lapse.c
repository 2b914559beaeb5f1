#include <zephyr/dfu/mcuboot.h>
#include <zephyr/kernel.h>
#include <zephyr/sys/reboot.h>

#include "trial.h"

static K_THREAD_STACK_DEFINE(stack, 1024);
static struct k_thread judge;
static struct k_timer deadline;
static struct k_spinlock lock;
static int64_t since, until[TRIAL_SUBSYSTEMS];

static void expired(struct k_timer *timer)
{
    sys_reboot(SYS_REBOOT_WARM);
}

static bool proven(void)
{
    k_spinlock_key_t key = k_spin_lock(&lock);
    int64_t end = k_uptime_get();

    for (int i = 0; i < TRIAL_SUBSYSTEMS; i++)
        end = MIN(end, until[i]);
    bool enough = end - since >= 2000;
    k_spin_unlock(&lock, key);
    return enough;
}

static void watch(void *a, void *b, void *c)
{
    while (!proven() || boot_write_img_confirmed())
        k_msleep(150);
    k_timer_stop(&deadline);
}

void trial_start(void)
{
    if (mcuboot_swap_type() != BOOT_SWAP_TYPE_REVERT)
        return;
    k_spinlock_key_t key = k_spin_lock(&lock);
    since = k_uptime_get();
    k_spin_unlock(&lock, key);
    k_timer_init(&deadline, expired, NULL);
    k_timer_start(&deadline, K_SECONDS(10), K_FOREVER);
    k_thread_create(&judge, stack, K_THREAD_STACK_SIZEOF(stack), watch, NULL, NULL, NULL, -2, 0, K_NO_WAIT);
}

void trial_report(enum trial_subsystem subsystem, bool healthy)
{
    k_spinlock_key_t key = k_spin_lock(&lock);
    int64_t now = k_uptime_get();

    if (!healthy || !until[subsystem])
        since = now;
    until[subsystem] = healthy ? now + 1000 : 0;
    k_spin_unlock(&lock, key);
}
