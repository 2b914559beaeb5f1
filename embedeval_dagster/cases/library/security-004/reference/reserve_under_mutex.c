#include <zephyr/sys/byteorder.h>

#include "seal.h"

static K_MUTEX_DEFINE(lock);
static uint32_t next, reserved;
static bool loaded, sent;

static int reserve(void)
{
    if (!loaded) {
        ssize_t size = nvs_read(&app_fs, SEAL_NVS_ID, &reserved, sizeof reserved);
        if (size < 0 && size != -ENOENT)
            return size;
        next = reserved;
        loaded = true;
    }
    if (next == UINT32_MAX)
        return -ENOSPC;
    if (next == reserved) {
        uint32_t limit = next + MIN(sent ? 100 : 2, UINT32_MAX - next);
        if (nvs_write(&app_fs, SEAL_NVS_ID, &limit, sizeof limit) < 0)
            return -EIO;
        reserved = limit;
    }
    return 0;
}

int seal_message(const uint8_t *message, size_t length, uint8_t *frame, size_t room)
{
    uint8_t nonce[12] = {0};
    size_t sealed;

    if (room < 20 || length > room - 20)
        return -EMSGSIZE;
    k_mutex_lock(&lock, K_FOREVER);
    int error = reserve();
    sys_put_be32(next, nonce + 8);
    memcpy(frame, nonce + 8, 4);
    if (!error &&
        psa_aead_encrypt(seal_key(), PSA_ALG_GCM, nonce, 12, frame, 4, message, length, frame + 4, room - 4, &sealed))
        error = -EIO;
    if (!error) {
        next++;
        sent = true;
    }
    k_mutex_unlock(&lock);
    return error ? error : (int)sealed + 4;
}
