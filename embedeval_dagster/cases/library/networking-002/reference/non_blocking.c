#include "rpc.h"

static struct sockaddr_in address;
static int sock = -1;
static int64_t deadline;
/* The reply that the server owes, and how many of its bytes, header included, have come. */
static bool owed;
static uint8_t head[2];
static size_t got;

void rpc_init(const struct sockaddr_in *server)
{
    address = *server;
}

static bool ready(short events, int64_t timeout)
{
    struct zsock_pollfd entry = {.fd = sock, .events = events};

    return timeout >= 0 && zsock_poll(&entry, 1, timeout) > 0;
}

static void hang_up(void)
{
    if (sock >= 0)
        zsock_close(sock);
    sock = -1;
    owed = false;
}

static int dial(void)
{
    sock = zsock_socket(AF_INET, SOCK_STREAM, IPPROTO_TCP);
    if (sock < 0 || zsock_fcntl(sock, F_SETFL, O_NONBLOCK) < 0)
        return -errno;
    if (zsock_connect(sock, (struct sockaddr *)&address, sizeof address) < 0 && errno != EINPROGRESS)
        return -errno;
    return 0;
}

static int transfer(short direction, uint8_t *data, size_t length, size_t *count)
{
    if (!ready(direction, deadline - k_uptime_get()))
        return -ETIMEDOUT;
    ssize_t n = direction == ZSOCK_POLLIN ? zsock_recv(sock, data, length, 0) : zsock_send(sock, data, length, 0);
    if (n > 0)
        *count += n;
    else if (n == 0 || errno != EAGAIN)
        return -ECONNRESET;
    return 0;
}

static int collect(uint8_t *reply, size_t room)
{
    uint8_t waste[64];
    int error = 0;

    while (!error && got < 2)
        error = transfer(ZSOCK_POLLIN, head + got, 2 - got, &got);
    size_t length = sys_get_be16(head);
    while (!error && got < length + 2) {
        size_t left = length + 2 - got;

        error = length <= room ? transfer(ZSOCK_POLLIN, reply + got - 2, left, &got)
                               : transfer(ZSOCK_POLLIN, waste, MIN(left, sizeof waste), &got);
    }
    if (error == -ECONNRESET)
        hang_up();
    if (error)
        return error;
    owed = false;
    return length <= room ? (int)length : -EMSGSIZE;
}

int rpc_call(const uint8_t *request, size_t length, uint8_t *reply, size_t room, int timeout_ms)
{
    size_t sent = 0;

    deadline = k_uptime_get() + timeout_ms;
    if (owed && collect(NULL, 0) == -ETIMEDOUT)
        return -ETIMEDOUT;
    if (sock >= 0 && ready(ZSOCK_POLLIN, 0))
        hang_up();
    int error = sock < 0 ? dial() : 0;
    sys_put_be16(length, head);
    while (!error && sent < length + 2)
        error = sent < 2 ? transfer(ZSOCK_POLLOUT, head + sent, 2 - sent, &sent)
                         : transfer(ZSOCK_POLLOUT, (uint8_t *)request + sent - 2, length + 2 - sent, &sent);
    if (error && (sent || error != -ETIMEDOUT))
        hang_up();
    if (error)
        return error;
    owed = true;
    got = 0;
    return collect(reply, room);
}
