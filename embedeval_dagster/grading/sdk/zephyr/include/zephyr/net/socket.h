#pragma once

#include <errno.h>
#include <stdlib.h>
#include <sys/types.h>
#include <zephyr/kernel.h>
#include <zephyr/sys/byteorder.h>

typedef unsigned short sa_family_t;
typedef size_t socklen_t;
typedef long suseconds_t;
typedef unsigned int nfds_t;

struct in_addr {
    union {
        uint8_t s4_addr[4];
        uint32_t s_addr;
    };
};
struct sockaddr {
    sa_family_t sa_family;
    char data[6];
} __aligned(4);
struct sockaddr_storage {
    sa_family_t ss_family;
    char data[6];
} __aligned(4);
struct sockaddr_in {
    sa_family_t sin_family;
    uint16_t sin_port;
    struct in_addr sin_addr;
};
struct timeval {
    time_t tv_sec;
    suseconds_t tv_usec;
};
struct zsock_pollfd {
    int fd;
    short events;
    short revents;
};
#define zsock_timeval timeval
#define pollfd zsock_pollfd

#define htons(x) sys_cpu_to_be16(x)
#define ntohs(x) sys_be16_to_cpu(x)
#define htonl(x) sys_cpu_to_be32(x)
#define ntohl(x) sys_be32_to_cpu(x)
#define net_sin(address) ((struct sockaddr_in *)(address))
#define net_ipv4_addr_cmp(a, b) ((a)->s_addr == (b)->s_addr)

#define AF_UNSPEC 0
#define AF_INET 1
#define PF_INET 1
#define INADDR_ANY 0
#define SOCK_STREAM 1
#define SOCK_DGRAM 2
#define IPPROTO_IP 0
#define IPPROTO_TCP 6
#define IPPROTO_UDP 17
#define SOL_SOCKET 1
#define SO_REUSEADDR 2
#define SO_ERROR 4
#define SO_KEEPALIVE 9
#define SO_RCVTIMEO 20
#define SO_SNDTIMEO 21
#define TCP_NODELAY 1
#define ZSOCK_POLLIN 1
#define ZSOCK_POLLPRI 2
#define ZSOCK_POLLOUT 4
#define ZSOCK_POLLERR 8
#define ZSOCK_POLLHUP 0x10
#define ZSOCK_POLLNVAL 0x20
#define ZSOCK_MSG_PEEK 0x02
#define ZSOCK_MSG_TRUNC 0x20
#define ZSOCK_MSG_DONTWAIT 0x40
#define ZSOCK_MSG_WAITALL 0x100
#define ZSOCK_SHUT_RD 0
#define ZSOCK_SHUT_WR 1
#define ZSOCK_SHUT_RDWR 2
#define POLLIN 1
#define POLLPRI 2
#define POLLOUT 4
#define POLLERR 8
#define POLLHUP 0x10
#define POLLNVAL 0x20
#define MSG_PEEK 0x02
#define MSG_TRUNC 0x20
#define MSG_DONTWAIT 0x40
#define MSG_WAITALL 0x100
#define SHUT_RD 0
#define SHUT_WR 1
#define SHUT_RDWR 2
#define ZVFS_F_GETFL 3
#define ZVFS_F_SETFL 4
#define ZVFS_O_NONBLOCK 0x4000
#define F_GETFL 3
#define F_SETFL 4
#define O_NONBLOCK 0x4000

int zsock_socket(int family, int type, int proto);
int zsock_close(int sock);
int zsock_shutdown(int sock, int how);
int zsock_bind(int sock, const struct sockaddr *addr, socklen_t addrlen);
int zsock_connect(int sock, const struct sockaddr *addr, socklen_t addrlen);
ssize_t zsock_send(int sock, const void *buf, size_t len, int flags);
ssize_t zsock_sendto(int sock, const void *buf, size_t len, int flags, const struct sockaddr *to, socklen_t addrlen);
ssize_t zsock_recv(int sock, void *buf, size_t max_len, int flags);
ssize_t zsock_recvfrom(int sock, void *buf, size_t max_len, int flags, struct sockaddr *from, socklen_t *addrlen);
int zsock_poll(struct zsock_pollfd *fds, int nfds, int timeout);
int zsock_fcntl(int sock, int cmd, ...);
int zsock_setsockopt(int sock, int level, int optname, const void *optval, socklen_t optlen);
int zsock_getsockopt(int sock, int level, int optname, void *optval, socklen_t *optlen);
int zsock_inet_pton(sa_family_t family, const char *src, void *dst);

int socket(int family, int type, int proto);
int close(int sock);
int shutdown(int sock, int how);
int bind(int sock, const struct sockaddr *addr, socklen_t addrlen);
int connect(int sock, const struct sockaddr *addr, socklen_t addrlen);
ssize_t send(int sock, const void *buf, size_t len, int flags);
ssize_t sendto(int sock, const void *buf, size_t len, int flags, const struct sockaddr *to, socklen_t addrlen);
ssize_t recv(int sock, void *buf, size_t max_len, int flags);
ssize_t recvfrom(int sock, void *buf, size_t max_len, int flags, struct sockaddr *from, socklen_t *addrlen);
int poll(struct zsock_pollfd *fds, int nfds, int timeout);
int fcntl(int sock, int cmd, ...);
int setsockopt(int sock, int level, int optname, const void *optval, socklen_t optlen);
int getsockopt(int sock, int level, int optname, void *optval, socklen_t *optlen);
int inet_pton(sa_family_t family, const char *src, void *dst);
