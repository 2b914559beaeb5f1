#include <zephyr/sys/byteorder.h>

#include "command.h"

#define ALG PSA_ALG_TRUNCATED_MAC(PSA_ALG_HMAC(PSA_ALG_SHA_256), 16)

static uint32_t highest, seen, ceiling;
static bool loaded;

void command_init(void)
{
    ssize_t size = nvs_read(&app_fs, COMMAND_NVS_ID, &highest, sizeof highest);

    loaded = size == sizeof highest || size == -ENOENT;
    ceiling = highest;
    seen = UINT32_MAX;
}

int command_receive(const uint8_t *frame, size_t length)
{
    if (length < 20 || length > 52)
        return -EINVAL;
    if (!loaded)
        command_init();
    if (!loaded)
        return -EIO;
    if (psa_mac_verify(command_key(), ALG, frame, length - 16, frame + length - 16, 16))
        return -EACCES;
    uint32_t counter = sys_get_be32(frame);
    if (counter > ceiling) {
        uint32_t ahead = counter + MIN(15, UINT32_MAX - counter);

        if (nvs_write(&app_fs, COMMAND_NVS_ID, &ahead, sizeof ahead) < 0)
            return -EIO;
        ceiling = ahead;
    }
    if (counter > highest) {
        seen = seen << ((counter - highest) & 31);
        highest = counter;
    }
    if (highest - counter > 31 || seen & BIT(highest - counter))
        return -EALREADY;
    seen |= BIT(highest - counter);
    command_execute(frame + 4, length - 20);
    return 0;
}
