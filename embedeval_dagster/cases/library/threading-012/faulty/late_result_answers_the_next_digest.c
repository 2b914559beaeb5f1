#include <zephyr/kernel.h>

#include "se.h"

static struct desk {
    k_tid_t owner;
    enum { UNSIGNED, SIGNING, SIGNED } state;
    k_timepoint_t wanted_until;
    struct k_sem answered;
    uint8_t digest[SE_DIGEST_SIZE], signature[SE_SIGNATURE_SIZE];
    int result;
} desks[3];
static K_MUTEX_DEFINE(lock);
static K_CONDVAR_DEFINE(asked);

static void sign_for(struct desk *desk)
{
    uint8_t digest[SE_DIGEST_SIZE], signature[SE_SIGNATURE_SIZE];

    memcpy(digest, desk->digest, sizeof(digest));
    desk->state = SIGNING;
    k_mutex_unlock(&lock);
    int result = se_vendor_sign(digest, signature);

    k_mutex_lock(&lock, K_FOREVER);
    if (desk->state != SIGNED) {
        memcpy(desk->signature, signature, sizeof(signature));
        desk->result = result;
        desk->state = SIGNED;
        k_sem_give(&desk->answered);
    }
}

static void signer(void *a, void *b, void *c)
{
    k_mutex_lock(&lock, K_FOREVER);
    for (;;) {
        bool idle = true;

        ARRAY_FOR_EACH_PTR(desks, desk) {
            if (desk->state == UNSIGNED && !sys_timepoint_expired(desk->wanted_until)) {
                sign_for(desk);
                idle = false;
            }
        }
        if (idle)
            k_condvar_wait(&asked, &lock, K_FOREVER);
    }
}

K_THREAD_DEFINE(se_thread, 2048, signer, NULL, NULL, NULL, 1, 0, 0);

int se_sign(const uint8_t digest[SE_DIGEST_SIZE], uint8_t signature[SE_SIGNATURE_SIZE],
            uint32_t timeout_ms)
{
    k_timepoint_t end = sys_timepoint_calc(K_MSEC(timeout_ms));
    struct desk *desk = desks;

    k_mutex_lock(&lock, K_FOREVER);
    while (desk->owner && desk->owner != k_current_get())
        desk++;
    desk->owner = k_current_get();
    if (memcmp(desk->digest, digest, SE_DIGEST_SIZE)) {
        memcpy(desk->digest, digest, SE_DIGEST_SIZE);
        desk->state = UNSIGNED;
    }
    desk->wanted_until = end;
    k_sem_init(&desk->answered, desk->state == SIGNED, 1);
    k_condvar_signal(&asked);
    k_mutex_unlock(&lock);
    if (k_sem_take(&desk->answered, sys_timepoint_timeout(end)))
        return -ETIMEDOUT;
    if (!desk->result)
        memcpy(signature, desk->signature, SE_SIGNATURE_SIZE);
    return desk->result;
}
