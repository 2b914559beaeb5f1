#include <errno.h>
#include <zephyr/kernel.h>
#include <zephyr/pm/device_runtime.h>
#include <zephyr/pm/policy.h>

#include "ranging.h"

#define UNDECIDED INT32_MIN

static void finish(struct k_work *work);

static K_WORK_DELAYABLE_DEFINE(ending, finish);
static K_MUTEX_DEFINE(lock);
static bool running;
static k_timepoint_t deadline;
static atomic_t outcome;

static void release(void)
{
    pm_policy_state_lock_put(PM_STATE_STANDBY, PM_ALL_SUBSTATES);
    pm_device_runtime_put(uwb_dev);
}

static void decide(int result)
{
    atomic_cas(&outcome, UNDECIDED, result);
    k_work_reschedule(&ending, K_NO_WAIT);
}

/* The lock is held, and nests if the application starts again from here. */
static void report(int result)
{
    if (result < 0)
        uwb_abort();
    release();
    running = false;
    ranging_on_result(result);
}

static void finish(struct k_work *work)
{
    k_mutex_lock(&lock, K_FOREVER);
    if (running && sys_timepoint_expired(deadline))
        atomic_cas(&outcome, UNDECIDED, -ETIMEDOUT);

    int result = atomic_get(&outcome);
    if (running && result == UNDECIDED) {
        k_work_schedule(&ending, sys_timepoint_timeout(deadline));
    } else if (running) {
        report(result);
    }
    k_mutex_unlock(&lock);
}

static int begin(void)
{
    int err = pm_device_runtime_get(uwb_dev);

    if (err)
        return err;
    pm_policy_state_lock_get(PM_STATE_STANDBY, PM_ALL_SUBSTATES);
    atomic_set(&outcome, UNDECIDED);
    deadline = sys_timepoint_calc(K_MSEC(50));
    err = uwb_begin();
    if (err) {
        release();
        return err;
    }
    running = true;
    k_work_reschedule(&ending, K_NO_WAIT);
    return 0;
}

int ranging_start(void)
{
    k_mutex_lock(&lock, K_FOREVER);
    int err = running ? -EBUSY : begin();
    k_mutex_unlock(&lock);
    return err;
}

void ranging_cancel(void)
{
    k_mutex_lock(&lock, K_FOREVER);
    if (running)
        report(-ECANCELED);
    k_mutex_unlock(&lock);
}

void uwb_on_done(int millimetres)
{
    decide(millimetres);
}
