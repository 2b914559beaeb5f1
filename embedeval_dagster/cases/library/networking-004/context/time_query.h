#pragma once

#include <zephyr/net/socket.h>

int time_query(const struct sockaddr_in *server, uint32_t *seconds);
