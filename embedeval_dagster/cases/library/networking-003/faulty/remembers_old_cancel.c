#include <zephyr/random/random.h>

#include "uplink.h"

static K_SEM_DEFINE(cancelled, 0, 1);

void uplink_cancel(void)
{
    k_sem_give(&cancelled);
}

int uplink_connect(const struct sockaddr_in *server)
{
    for (uint32_t limit = 1000;; limit = MIN(2 * limit, 60000)) {
        int sock = zsock_socket(AF_INET, SOCK_STREAM, IPPROTO_TCP);

        if (sock >= 0) {
            if (zsock_connect(sock, (const struct sockaddr *)server, sizeof *server) == 0 &&
                k_sem_count_get(&cancelled) == 0)
                return sock;
            zsock_close(sock);
        }
        uint32_t pause = limit / 2 + sys_rand32_get() % (limit / 2);
        if (k_sem_take(&cancelled, K_MSEC(pause)) == 0)
            return -ECANCELED;
    }
}
