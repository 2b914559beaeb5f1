#include "calibration.h"

static int convert(void)
{
    struct calibration_v1 old;
    int result = nvs_read(&app_fs, CALIBRATION_ID, &old, sizeof old);

    if (result < 0 || (result = nvs_write(&app_fs, NAME_ID, old.name, 12)) < 0)
        return result;
    struct calibration fresh = {.offset_uv = old.offset_mv * 1000, .gain = old.gain};
    return nvs_write(&app_fs, CALIBRATION_ID, &fresh, sizeof fresh);
}

int calibration_load(struct calibration *out)
{
    for (;;) {
        int result = nvs_read(&app_fs, CALIBRATION_ID, out, sizeof *out);

        switch (result) {
        case -ENOENT:
            out->offset_uv = 0;
            out->gain = 4096;
            return 0;
        case sizeof(struct calibration):
            return 0;
        case sizeof(struct calibration_v1):
            if ((result = convert()) < 0)
                return result;
            break;
        default:
            return result < 0 ? result : -ENOTSUP;
        }
    }
}
