#include <errno.h>
#include <zephyr/kernel.h>
#include <zephyr/pm/device_runtime.h>
#include <zephyr/pm/policy.h>

#include "ranging.h"

K_MSGQ_DEFINE(endings, sizeof(int), 1, 4);
static K_SEM_DEFINE(begun, 0, 1);
static atomic_t busy, cancelling;
/* Starts whose call of ranging_on_result has not returned yet. */
static atomic_t unreported;

static void release(void)
{
    pm_policy_state_lock_put(PM_STATE_STANDBY, PM_ALL_SUBSTATES);
    pm_device_runtime_put_async(uwb_dev, K_NO_WAIT);
}

static void supervise(void *a, void *b, void *c)
{
    while (k_sem_take(&begun, K_FOREVER) == 0) {
        int result = -ETIMEDOUT;

        k_msgq_get(&endings, &result, K_MSEC(50));
        uwb_abort();
        release();
        atomic_clear(&busy);
        ranging_on_result(atomic_get(&cancelling) ? -ECANCELED : result);
        atomic_dec(&unreported);
    }
}

K_THREAD_DEFINE(ranging_thread, 1024, supervise, NULL, NULL, NULL, K_PRIO_COOP(10), 0, 0);

int ranging_start(void)
{
    if (!atomic_cas(&busy, 0, 1))
        return -EBUSY;

    int err = pm_device_runtime_get(uwb_dev);
    if (!err) {
        pm_policy_state_lock_get(PM_STATE_STANDBY, PM_ALL_SUBSTATES);
        err = uwb_begin();
        k_msgq_purge(&endings);
        if (err)
            release();
    }
    if (err) {
        atomic_clear(&busy);
        return err;
    }
    atomic_inc(&unreported);
    k_sem_give(&begun);
    return 0;
}

void ranging_cancel(void)
{
    atomic_set(&cancelling, 1);
    while (atomic_get(&unreported)) {
        uwb_on_done(-ECANCELED);
        k_usleep(500);
    }
    atomic_clear(&cancelling);
}

void uwb_on_done(int millimetres)
{
    k_msgq_put(&endings, &millimetres, K_NO_WAIT);
}
