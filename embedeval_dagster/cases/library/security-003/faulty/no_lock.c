#include "pin.h"


static int attempt(const char *guess)
{
    uint8_t used = 0;
    ssize_t size = nvs_read(&app_fs, PIN_NVS_ID, &used, 1);

    if (size < 0 && size != -ENOENT)
        return -EIO;
    if (used >= 5)
        return -EPERM;
    used++;
    if (nvs_write(&app_fs, PIN_NVS_ID, &used, 1) < 0)
        return -EIO;
    if (!pin_matches(guess))
        return -EACCES;
    return nvs_delete(&app_fs, PIN_NVS_ID) < 0 ? -EIO : 0;
}

int pin_try(const char *guess)
{
    int result = attempt(guess);
    return result;
}
