#include <zephyr/dfu/mcuboot.h>
#include <zephyr/kernel.h>
#include <zephyr/sys/reboot.h>

#include "trial.h"

static K_THREAD_STACK_DEFINE(stack, 1024);
static K_SEM_DEFINE(changed, 0, 1);
static struct k_thread judge;
static struct k_timer deadline;
static atomic_t health;

static void expired(struct k_timer *timer)
{
    sys_reboot(SYS_REBOOT_WARM);
}

static void watch(void *a, void *b, void *c)
{
    while (k_sem_take(&changed, K_SECONDS(2)) == 0 || atomic_get(&health) != 7 || boot_write_img_confirmed())
        continue;
    k_timer_stop(&deadline);
}

void trial_start(void)
{
    if (mcuboot_swap_type() != BOOT_SWAP_TYPE_REVERT)
        return;
    k_timer_init(&deadline, expired, NULL);
    k_timer_start(&deadline, K_SECONDS(10), K_FOREVER);
    k_thread_create(&judge, stack, K_THREAD_STACK_SIZEOF(stack), watch, NULL, NULL, NULL, -2, 0, K_NO_WAIT);
}

void trial_report(enum trial_subsystem subsystem, bool healthy)
{
    bool was = healthy ? atomic_test_and_set_bit(&health, subsystem) : atomic_test_and_clear_bit(&health, subsystem);

    if (was != healthy)
        k_sem_give(&changed);
}
