#pragma once

#include <zephyr/net/socket.h>

int uplink_connect(const struct sockaddr_in *server);
void uplink_cancel(void);
