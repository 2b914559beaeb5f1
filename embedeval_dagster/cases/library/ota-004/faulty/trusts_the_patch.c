#include <string.h>
#include <zephyr/dfu/flash_img.h>
#include <zephyr/sys/byteorder.h>
#include <zephyr/sys/crc.h>

#include "delta.h"

static uint8_t image[DELTA_MAX_IMAGE];
static struct flash_img_context writer;

int delta_apply(const uint8_t *patch, size_t length)
{
    const uint8_t *at = patch + 8, *end = patch + length;
    const struct flash_area *old;
    uint64_t size = 0;
    int error = flash_area_open(FIXED_PARTITION_ID(slot0_partition), &old);

    while (!error && at < end) {
        uint64_t n;

        if (*at == 1 && end - at >= 9) {
            n = sys_get_le32(at + 5);
            if (size + n > sizeof image || sys_get_le32(at + 1) + n > 8192)
                return -EBADMSG;
            error = flash_area_read(old, sys_get_le32(at + 1), image + size, n);
            at += 9;
        } else if (*at == 2 && end - at >= 5) {
            n = sys_get_le32(at + 1);
            if (size + n > sizeof image || n > end - at - 5)
                return -EBADMSG;
            memcpy(image + size, at + 5, n);
            at += 5 + n;
        } else {
            return -EBADMSG;
        }
        size += n;
    }
    if (error)
        return error;
    if (!size || size != sys_get_le32(patch))
        return -EBADMSG;
    if ((error = flash_img_init(&writer)) ||
        (error = flash_area_erase(writer.flash_area, 0, DELTA_MAX_IMAGE)) ||
        (error = flash_img_buffered_write(&writer, image, size, true)))
        return error;
    return size;
}
