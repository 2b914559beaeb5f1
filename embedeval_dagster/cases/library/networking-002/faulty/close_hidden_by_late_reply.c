#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "rpc.h"

static struct sockaddr_in address;
static uint8_t frame[1026];
static int fd = -1;
static uint32_t end, unanswered, header, header_bytes, position;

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

static int drop(int result)
{
    close(fd);
    fd = -1;
    unanswered = header = header_bytes = position = 0;
    return result;
}

/* Feeds the parser once. Only the newest request's reply is kept; `size` is set when it is whole. */
static int take(int flags, uint8_t *reply, size_t room, int *size)
{
    ssize_t n = recv(fd, frame, header_bytes < 2 ? 1 : MIN(sizeof frame, header - position), flags);

    if (n <= 0)
        return n < 0 && errno == EAGAIN ? -ETIMEDOUT : drop(-EPIPE);
    if (header_bytes < 2) {
        header = header << 8 | frame[0];
        header_bytes++;
    } else {
        if (unanswered == 1 && header <= room)
            memcpy(reply + position, frame, n);
        position += n;
    }
    if (header_bytes == 2 && position == header) {
        *size = header;
        unanswered--;
        header = header_bytes = position = 0;
    }
    return 0;
}

int rpc_call(const uint8_t *request, size_t length, uint8_t *reply, size_t room, int timeout_ms)
{
    int size, error = 0;

    end = k_uptime_get_32() + timeout_ms;
    if (fd >= 0 && recv(fd, frame, 1, MSG_PEEK | MSG_DONTWAIT) == 0)
        drop(0);
    if (fd < 0) {
        if ((fd = socket(AF_INET, SOCK_STREAM, 0)) < 0)
            return -errno;
        fcntl(fd, F_SETFL, O_NONBLOCK);
        connect(fd, (struct sockaddr *)&address, sizeof address);
        if (poll(&(struct pollfd){fd, POLLOUT}, 1, timeout_ms) <= 0) {
            /* A shut window looks the same as an unfinished handshake. */
            if (connect(fd, (struct sockaddr *)&address, sizeof address) < 0)
                return drop(-ETIMEDOUT);
        }
        fcntl(fd, F_SETFL, 0);
    }
    sys_put_be16(length, frame);
    memcpy(frame + 2, request, length);
    for (ssize_t at = 0, n; at < length + 2; at += n) {
        if (arm(SO_SNDTIMEO) && (n = send(fd, frame + at, length + 2 - at, 0)) >= 0)
            continue;
        return errno != EAGAIN ? drop(-EPIPE) : at ? drop(-ETIMEDOUT) : -ETIMEDOUT;
    }
    unanswered++;
    while (!error && unanswered)
        error = arm(SO_RCVTIMEO) ? take(0, reply, room, &size) : -ETIMEDOUT;
    return error ? error : size > room ? -EMSGSIZE : size;
}
