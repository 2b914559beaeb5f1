#include "pin.h"

static K_MUTEX_DEFINE(lock);

static int attempt(const char *guess)
{
    uint8_t used = 0;
    ssize_t size = nvs_read(&app_fs, PIN_NVS_ID, &used, 1);

    if (size < 0 && size != -ENOENT)
        return -EIO;
    if (used >= 5)
        return -EPERM;
    bool right = pin_matches(guess);
    used++;
    if (nvs_write(&app_fs, PIN_NVS_ID, &used, 1) < 0)
        return -EIO;
    if (!right)
        return -EACCES;
    return nvs_delete(&app_fs, PIN_NVS_ID) < 0 ? -EIO : 0;
}

int pin_try(const char *guess)
{
    k_mutex_lock(&lock, K_FOREVER);
    int result = attempt(guess);
    k_mutex_unlock(&lock);
    return result;
}
