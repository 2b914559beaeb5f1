#include <zephyr/kernel.h>

#include "se.h"

struct request {
    sys_snode_t node;
    const uint8_t *digest;
    uint8_t *signature;
    struct k_condvar answered;
    int result;
};

static K_MUTEX_DEFINE(lock);
static K_THREAD_STACK_DEFINE(stack, 1800);
static struct k_work_q queue;
static sys_slist_t waiting;
static struct request *serving;

static void serve(struct k_work *work)
{
    uint8_t digest[SE_DIGEST_SIZE], signature[SE_SIGNATURE_SIZE];

    k_mutex_lock(&lock, K_FOREVER);
    while ((serving = (struct request *)sys_slist_get(&waiting))) {
        memcpy(digest, serving->digest, sizeof(digest));
        k_mutex_unlock(&lock);
        int result = se_vendor_sign(digest, signature);

        k_mutex_lock(&lock, K_FOREVER);
        if (serving) {
            memcpy(serving->signature, signature, sizeof(signature));
            serving->result = result;
            k_condvar_signal(&serving->answered);
        }
    }
    k_mutex_unlock(&lock);
}

static K_WORK_DEFINE(server, serve);

static int start_queue(void)
{
    k_work_queue_init(&queue);
    k_work_queue_start(&queue, stack, K_THREAD_STACK_SIZEOF(stack), 6, NULL);
    return 0;
}

SYS_INIT(start_queue, APPLICATION, CONFIG_APPLICATION_INIT_PRIORITY);

int se_sign(const uint8_t digest[SE_DIGEST_SIZE], uint8_t signature[SE_SIGNATURE_SIZE],
            uint32_t timeout_ms)
{
    struct request request = {.digest = digest, .signature = signature, .result = -ETIMEDOUT};

    k_condvar_init(&request.answered);
    k_mutex_lock(&lock, K_FOREVER);
    sys_slist_append(&waiting, &request.node);
    k_work_submit_to_queue(&queue, &server);
    k_condvar_wait(&request.answered, &lock, K_MSEC(timeout_ms));
    sys_slist_find_and_remove(&waiting, &request.node);
    if (serving == &request)
        serving = NULL;
    k_mutex_unlock(&lock);
    return request.result;
}
