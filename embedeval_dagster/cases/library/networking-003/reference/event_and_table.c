#include <zephyr/random/random.h>

#include "uplink.h"

static K_EVENT_DEFINE(stop);

void uplink_cancel(void)
{
    k_event_post(&stop, 1);
}

int uplink_connect(const struct sockaddr_in *server)
{
    static const uint8_t limits[] = {1, 2, 4, 8, 16, 32, 60};
    size_t step = 0;

    k_event_clear(&stop, 1);
    for (;;) {
        int fd = socket(AF_INET, SOCK_STREAM, 0);
        bool up = fd >= 0 && !connect(fd, (const struct sockaddr *)server, sizeof *server);
        int pause = up ? 0 : limits[step] * (500 + sys_rand16_get() % 501);

        if (up && !k_event_test(&stop, 1))
            return fd;
        if (fd >= 0)
            close(fd);
        if (k_event_wait(&stop, 1, false, K_MSEC(pause)))
            return -ECANCELED;
        step += step + 1 < ARRAY_SIZE(limits);
    }
}
