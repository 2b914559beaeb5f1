#pragma once

#include <zephyr/net/socket.h>

void rpc_init(const struct sockaddr_in *server);
int rpc_call(const uint8_t *request, size_t length, uint8_t *reply, size_t room, int timeout_ms);
