#include <zephyr/random/random.h>

#include "time_query.h"

static int ask(int sock, uint32_t *seconds)
{
    uint8_t token[8], reply[12];

    sys_rand_get(token, sizeof token);
    for (int attempt = 0; attempt < 3; attempt++) {
        struct zsock_pollfd entry = {.fd = sock, .events = ZSOCK_POLLIN};
        int64_t end = k_uptime_get() + 1000, left;

        zsock_send(sock, token, sizeof token, 0);
        while ((left = end - k_uptime_get()) > 0 && zsock_poll(&entry, 1, left) > 0) {
            if (zsock_recv(sock, reply, sizeof reply, ZSOCK_MSG_DONTWAIT) == 12 && !memcmp(reply, token, 8)) {
                *seconds = sys_get_be32(reply + 8);
                return 0;
            }
        }
    }
    return -ETIMEDOUT;
}

int time_query(const struct sockaddr_in *server, uint32_t *seconds)
{
    int sock = zsock_socket(AF_INET, SOCK_DGRAM, IPPROTO_UDP);

    if (sock < 0)
        return -errno;
    int result = zsock_connect(sock, (const struct sockaddr *)server, sizeof *server) ? -errno : ask(sock, seconds);
    zsock_close(sock);
    return result;
}
