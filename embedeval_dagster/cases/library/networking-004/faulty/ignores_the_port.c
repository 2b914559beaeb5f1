#include <zephyr/random/random.h>

#include "time_query.h"

int time_query(const struct sockaddr_in *server, uint32_t *seconds)
{
    uint32_t token[2] = {sys_rand32_get(), sys_rand32_get()}, reply[3], began = k_uptime_get_32();
    struct timeval slice = {.tv_usec = 40000};
    int fd = socket(AF_INET, SOCK_DGRAM, 0), result = -ETIMEDOUT;

    if (fd < 0)
        return -ENOMEM;
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &slice, sizeof slice);
    for (uint32_t sent = 0, elapsed; result && (elapsed = k_uptime_get_32() - began) < 3000;) {
        struct sockaddr_in from;
        socklen_t size = sizeof from;

        if (elapsed >= 1000 * sent) {
            sendto(fd, token, sizeof token, 0, (const struct sockaddr *)server, sizeof *server);
            sent++;
        }
        if (recvfrom(fd, reply, sizeof reply, MSG_TRUNC, (struct sockaddr *)&from, &size) == 12 &&
            from.sin_addr.s_addr == server->sin_addr.s_addr &&
            reply[0] == token[0] && reply[1] == token[1]) {
            *seconds = ntohl(reply[2]);
            result = 0;
        }
    }
    close(fd);
    return result;
}
