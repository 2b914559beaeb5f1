#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "rpc.h"

static struct sockaddr_in address;
static uint8_t frame[1026];
static int fd = -1;
static uint32_t end;

void rpc_init(const struct sockaddr_in *server)
{
    address = *server;
}

static bool arm(int option)
{
    int32_t left = end - k_uptime_get_32();
    struct timeval limit = {left / 1000, left % 1000 * 1000};

    errno = EAGAIN;
    return left > 0 && setsockopt(fd, SOL_SOCKET, option, &limit, sizeof limit) == 0;
}

static bool take(uint8_t *to, size_t size)
{
    for (ssize_t n; size; to += n, size -= n) {
        if (!arm(SO_RCVTIMEO) || (n = recv(fd, to, size, MSG_WAITALL)) < 0)
            return false;
        if (n == 0) {
            errno = EPIPE;
            return false;
        }
    }
    return true;
}

int rpc_call(const uint8_t *request, size_t length, uint8_t *reply, size_t room, int timeout_ms)
{
    end = k_uptime_get_32() + timeout_ms;
    if (fd < 0 || recv(fd, frame, 1, MSG_PEEK | MSG_DONTWAIT) >= 0 || errno != EAGAIN) {
        close(fd);
        if ((fd = socket(AF_INET, SOCK_STREAM, 0)) < 0)
            return -errno;
        fcntl(fd, F_SETFL, O_NONBLOCK);
        connect(fd, (struct sockaddr *)&address, sizeof address);
        poll(&(struct pollfd){fd, POLLOUT}, 1, timeout_ms);
        fcntl(fd, F_SETFL, 0);
    }
    sys_put_be16(length, frame);
    memcpy(frame + 2, request, length);
    ssize_t n = 0;
    for (size_t at = 0; at < length + 2 && n >= 0; at += n)
        n = arm(SO_SNDTIMEO) ? send(fd, frame + at, length + 2 - at, 0) : -1;
    if (n >= 0 && take(frame, 2)) {
        errno = EMSGSIZE;
        if (sys_get_be16(frame) <= room && take(reply, sys_get_be16(frame)))
            return sys_get_be16(frame);
    }
    int error = errno == EAGAIN ? ETIMEDOUT : errno;
    close(fd);
    fd = -1;
    return -error;
}
