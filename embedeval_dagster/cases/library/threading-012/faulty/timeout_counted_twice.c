#include <zephyr/kernel.h>

#include "se.h"

static K_SEM_DEFINE(turn, 1, 1);
static K_SEM_DEFINE(start, 0, 1);
static K_SEM_DEFINE(done, 0, 1);
static struct k_spinlock lock;
static uint8_t job_digest[SE_DIGEST_SIZE], job_signature[SE_SIGNATURE_SIZE];
static int job_result;
static bool abandoned;

static void signer(void *a, void *b, void *c)
{
    for (;;) {
        k_sem_take(&start, K_FOREVER);
        job_result = se_vendor_sign(job_digest, job_signature);
        K_SPINLOCK(&lock) {
            k_sem_give(abandoned ? &turn : &done);
        }
    }
}

K_THREAD_DEFINE(se_thread, 2048, signer, NULL, NULL, NULL, 1, 0, 0);

int se_sign(const uint8_t digest[SE_DIGEST_SIZE], uint8_t signature[SE_SIGNATURE_SIZE],
            uint32_t timeout_ms)
{
    if (k_sem_take(&turn, K_MSEC(timeout_ms)))
        return -ETIMEDOUT;
    memcpy(job_digest, digest, SE_DIGEST_SIZE);
    abandoned = false;
    k_sem_give(&start);
    if (k_sem_take(&done, K_MSEC(timeout_ms))) {
        K_SPINLOCK(&lock) {
            abandoned = true;
            if (k_sem_take(&done, K_NO_WAIT) == 0)
                k_sem_give(&turn);
        }
        return -ETIMEDOUT;
    }
    int result = job_result;

    if (!result)
        memcpy(signature, job_signature, SE_SIGNATURE_SIZE);
    k_sem_give(&turn);
    return result;
}
