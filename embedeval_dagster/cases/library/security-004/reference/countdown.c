#include <zephyr/sys/byteorder.h>

#include "seal.h"

static K_SEM_DEFINE(turn, 1, 1);
/* Until a frame has left, a reset must cost as few numbers as possible. */
static uint32_t ceiling, spare, block = 1;

static int refill(void)
{
    uint32_t stored = 0;
    int result = nvs_read(&app_fs, SEAL_NVS_ID, &stored, 4);

    if (result != 4 && result != -ENOENT)
        return -EIO;
    ceiling = MIN((uint64_t)stored + block, UINT32_MAX);
    if (ceiling == stored)
        return -ENOSPC;
    if (nvs_write(&app_fs, SEAL_NVS_ID, &ceiling, 4) != 4)
        return -EIO;
    spare = ceiling - stored;
    return 0;
}

int seal_message(const uint8_t *message, size_t length, uint8_t *frame, size_t room)
{
    if (length + 20ull > room)
        return -EMSGSIZE;
    k_sem_take(&turn, K_FOREVER);
    int result = spare ? 0 : refill();
    if (!result) {
        uint32_t nonce[3] = {0, 0, sys_cpu_to_be32(ceiling - spare)};

        memcpy(frame, &nonce[2], 4);
        result = psa_aead_encrypt(seal_key(), PSA_ALG_GCM, (uint8_t *)nonce, 12, frame, 4, message, length,
                                  frame + 4, length + 16, &length);
    }
    if (!result) {
        spare--;
        block = 64;
    }
    k_sem_give(&turn);
    return result ? result : (int)length + 4;
}
