#include "calibration.h"

int calibration_load(struct calibration *out)
{
    union {
        struct calibration_v1 old;
        struct calibration now;
    } item;
    ssize_t size = nvs_read(&app_fs, CALIBRATION_ID, &item, sizeof item);

    if (size == -ENOENT) {
        *out = (struct calibration){0, 4096};
        return 0;
    }
    if (size < 0)
        return size;
    if (size == sizeof item.now) {
        *out = item.now;
        return 0;
    }
    if (size != sizeof item.old)
        return -ENOTSUP;
    *out = (struct calibration){item.old.offset_mv * 1000, item.old.gain};
    size = nvs_write(&app_fs, NAME_ID, item.old.name, sizeof item.old.name);
    if (size == sizeof item.old.name)
        size = nvs_write(&app_fs, CALIBRATION_ID, out, sizeof *out);
    return size < 0 ? size : 0;
}
