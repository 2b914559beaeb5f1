#include <zephyr/kernel.h>
#include <zephyr/sys/crc.h>

#include "dump.h"

#define CHUNK 32

static K_MUTEX_DEFINE(port_lock);

static void write_all(const char *text, size_t length)
{
    for (size_t done = 0; done < length;)
        done += port_write(text + done, length - done);
}

int dump_send(uint32_t offset, size_t length)
{
    static uint8_t bytes[CHUNK];
    static char text[2 * CHUNK + 1];
    uint32_t crc = 0;
    int result = 0;

    k_mutex_lock(&port_lock, K_FOREVER);
    for (size_t done = 0; done < length; done += CHUNK) {
        size_t part = MIN(length - done, CHUNK);

        result = store_read(offset + done, bytes, part);
        if (result)
            break;
        crc = crc32_ieee_update(crc, bytes, part);
        write_all(text, bin2hex(bytes, part, text, sizeof(text)));
    }
    if (result)
        write_all("!\n", 2);
    else
        write_all(text, snprintk(text, sizeof(text), "*%08x\n", crc));
    k_mutex_unlock(&port_lock);
    return result;
}
