#include <zephyr/sys/byteorder.h>

#include "command.h"

static uint32_t latest[32], spent;
static bool running;

void command_init(void)
{
}

int command_receive(const uint8_t *frame, size_t length)
{
    psa_mac_operation_t mac = PSA_MAC_OPERATION_INIT;
    uint32_t stored = 0;

    if (!IN_RANGE(length, 20, 52))
        return -1;
    bool bad = psa_mac_verify_setup(&mac, command_key(), PSA_ALG_TRUNCATED_MAC(PSA_ALG_HMAC(PSA_ALG_SHA_256), 16)) ||
               psa_mac_update(&mac, frame, length - 16) || psa_mac_verify_finish(&mac, frame + length - 16, 16);
    psa_mac_abort(&mac);
    if (bad)
        return -1;
    uint32_t counter = sys_get_be32(frame);
    int size = nvs_read(&app_fs, COMMAND_NVS_ID, &stored, 4);
    if (size < 0 && size != -ENOENT)
        return -1;
    if (!running)
        spent = stored;
    running = true;
    if (counter <= spent)
        return -1;
    for (int i = 0; i < 32; i++)
        if (latest[i] == counter || latest[i] > counter + 31ull)
            return -1;
    if (counter > stored && nvs_write(&app_fs, COMMAND_NVS_ID, &(uint32_t){counter | 15}, 4) < 0)
        return -1;
    latest[counter % 32] = counter;
    command_execute(frame + 4, length - 20);
    return 0;
}
