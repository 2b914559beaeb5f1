#include "pin.h"

static K_SEM_DEFINE(turn, 1, 1);
static int left = -1;

static bool save(int value)
{
    if (nvs_write(&app_fs, PIN_NVS_ID, &value, sizeof value) < 0)
        return false;
    left = value;
    return true;
}

int pin_try(const char *guess)
{
    int result = -EIO;

    k_sem_take(&turn, K_FOREVER);
    if (left < 0 && nvs_read(&app_fs, PIN_NVS_ID, &left, sizeof left) < 0)
        left = 5;
    if (left == 0)
        result = -EPERM;
    else if (left > 0 && save(left - 1))
        result = !pin_matches(guess) ? -EACCES : save(5) ? 0 : -EIO;
    k_sem_give(&turn);
    return result;
}
