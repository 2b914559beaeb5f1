#include <zephyr/kernel.h>

#include "se.h"

/* One for each thread, and one that the chip may still be working on for nobody. */
static struct job {
    sys_snode_t node;
    k_tid_t owner;
    bool begun;
    uint8_t digest[SE_DIGEST_SIZE], signature[SE_SIGNATURE_SIZE];
    int result;
} jobs[4], *serving;
static K_EVENT_DEFINE(finished);
static K_THREAD_STACK_DEFINE(stack, 1800);
static struct k_work_q queue;
static struct k_spinlock lock;
static sys_slist_t waiting;

static void serve(struct k_work *work)
{
    k_spinlock_key_t key = k_spin_lock(&lock);

    while ((serving = (struct job *)sys_slist_get(&waiting))) {
        serving->begun = true;
        k_spin_unlock(&lock, key);
        serving->result = se_vendor_sign(serving->digest, serving->signature);
        key = k_spin_lock(&lock);
        k_event_post(&finished, BIT(serving - jobs));
    }
    k_spin_unlock(&lock, key);
}

static K_WORK_DEFINE(server, serve);

static int start_queue(void)
{
    k_work_queue_init(&queue);
    k_work_queue_start(&queue, stack, K_THREAD_STACK_SIZEOF(stack), 1, NULL);
    return 0;
}

SYS_INIT(start_queue, APPLICATION, CONFIG_APPLICATION_INIT_PRIORITY);

static struct job *job_for(const uint8_t *digest)
{
    struct job *job = jobs;

    ARRAY_FOR_EACH_PTR(jobs, each) {
        if (each->owner != k_current_get())
            continue;
        if (!memcmp(each->digest, digest, SE_DIGEST_SIZE))
            return each;
        each->owner = NULL;
    }
    while (job->owner || job == serving)
        job++;
    job->owner = k_current_get();
    job->begun = false;
    memcpy(job->digest, digest, SE_DIGEST_SIZE);
    k_event_clear(&finished, BIT(job - jobs));
    return job;
}

int se_sign(const uint8_t digest[SE_DIGEST_SIZE], uint8_t signature[SE_SIGNATURE_SIZE],
            uint32_t timeout_ms)
{
    k_spinlock_key_t key = k_spin_lock(&lock);
    struct job *job = job_for(digest);

    if (!job->begun)
        sys_slist_append(&waiting, &job->node);
    k_spin_unlock(&lock, key);
    k_work_submit_to_queue(&queue, &server);
    if (!k_event_wait(&finished, BIT(job - jobs), false, K_MSEC(timeout_ms))) {
        K_SPINLOCK(&lock) {
            sys_slist_find_and_remove(&waiting, &job->node);
        }
        return -ETIMEDOUT;
    }
    if (!job->result)
        memcpy(signature, job->signature, SE_SIGNATURE_SIZE);
    return job->result;
}
