#include "rpc.h"

static struct sockaddr_in address;
static int sock = -1;
static int64_t deadline;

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

static int transfer(short direction, uint8_t *data, size_t length)
{
    while (length) {
        if (!ready(direction, deadline - k_uptime_get()))
            return -ETIMEDOUT;
        ssize_t n = direction == ZSOCK_POLLIN ? zsock_recv(sock, data, length, 0) : zsock_send(sock, data, length, 0);
        if (n < 0 && errno == EAGAIN)
            continue;
        if (n <= 0)
            return -ECONNRESET;
        data += n;
        length -= n;
    }
    return 0;
}

int rpc_call(const uint8_t *request, size_t length, uint8_t *reply, size_t room, int timeout_ms)
{
    uint8_t head[2];
    int error;

    deadline = k_uptime_get() + timeout_ms;
    if (sock >= 0 && ready(ZSOCK_POLLIN, 0))
        hang_up();
    sys_put_be16(length, head);
    if ((sock < 0 && (error = dial())) || (error = transfer(ZSOCK_POLLOUT, head, 2)) ||
        (error = transfer(ZSOCK_POLLOUT, (uint8_t *)request, length)) || (error = transfer(ZSOCK_POLLIN, head, 2)))
        goto failed;
    length = sys_get_be16(head);
    error = length > room ? -EMSGSIZE : transfer(ZSOCK_POLLIN, reply, length);
    if (!error)
        return length;
failed:
    hang_up();
    return error;
}
